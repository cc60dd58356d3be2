package io.frazil.pgwire;

/** Describe: the parameters and columns of a statement, or the columns of a portal. */
final class DescribeHandler {
    private DescribeHandler() {}

    static void handle(Message message, Client client) {
        int target = message.readByte();
        String name = message.readString();
        message.end();
        switch (target) {
            case 'S' -> {
                Statement statement = client.statement(name);
                client.replies().parameterDescription(statement.parameters());
                describeRows(statement, Formats.TEXT, client.replies());
            }
            case 'P' -> {
                Portal portal = client.portal(name);
                describeRows(portal.statement(), portal.formats(), client.replies());
            }
            default -> throw Message.violation("invalid DESCRIBE message subtype " + target);
        }
    }

    private static void describeRows(Statement statement, Formats formats, Replies replies) {
        if (statement.returnsRows()) {
            replies.rowDescription(statement.columns(), formats);
        } else {
            replies.noData();
        }
    }
}
