package io.frazil.pgwire;

import io.frazil.core.type.Field;
import java.util.List;
import java.util.Optional;

/** Describe: the parameters and columns of a statement, or the columns of a portal. */
final class DescribeHandler {
    private DescribeHandler() {}

    static void handle(Message message, Client client) {
        int target = message.readByte();
        String name = message.readString();
        message.end();
        switch (target) {
            case 'S' -> {
                Statement statement = client.statements().get(name);
                client.replies().parameterDescription(statement.parameters());
                describeRows(statement, Formats.TEXT, client.replies());
            }
            case 'P' -> describePortal(name, client);
            default -> throw Message.violation("invalid DESCRIBE message subtype " + target);
        }
    }

    private static void describePortal(String name, Client client) {
        Optional<List<Field>> declared = client.session().cursorColumns(name);
        if (declared.isPresent()) {
            client.replies().rowDescription(declared.get(), List.of(), Formats.TEXT);
        } else {
            Portal portal = client.portal(name);
            describeRows(portal.statement(), portal.formats(), client.replies());
        }
    }

    private static void describeRows(Statement statement, Formats formats, Replies replies) {
        if (statement.returnsRows()) {
            replies.rowDescription(statement.columns(), statement.origins(), formats);
        } else {
            replies.noData();
        }
    }
}
