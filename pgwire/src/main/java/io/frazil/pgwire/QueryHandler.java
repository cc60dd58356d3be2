package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.ParsedStatement;
import io.frazil.core.session.PreparedStatement;
import java.util.List;

/** Query: any number of statements, which form one implicit transaction and stop at the first error. */
final class QueryHandler {
    private QueryHandler() {}

    static void handle(Message message, Client client) {
        String sql = message.readString();
        message.end();
        client.statements().remove(Client.UNNAMED);
        client.closePortal(Client.UNNAMED);
        List<ParsedStatement> statements = client.session().parse(sql);
        if (statements.isEmpty()) {
            client.session().sync();
            client.replies().emptyQueryResponse();
        }
        for (int i = 0; i < statements.size(); i++) {
            if (statements.size() > 1) {
                client.throwIfCancelled();
            }
            run(statements.get(i), client, i == statements.size() - 1);
        }
    }

    private static void run(ParsedStatement parsed, Client client, boolean last) {
        PreparedStatement prepared = client.session().prepare(parsed, List.of());
        if (!prepared.parameterTypes().isEmpty()) {
            throw new SqlException(
                    SqlState.UNDEFINED_PARAMETER,
                    "there is no parameter $" + prepared.parameterTypes().size());
        }
        if (prepared.returnsRows()) {
            client.replies().rowDescription(prepared.columns(), prepared.origins(), Formats.TEXT);
        }
        Portal.Outcome outcome;
        try (Portal portal = new Portal(Client.UNNAMED, new Statement(prepared, List.of()), List.of(), Formats.TEXT)) {
            outcome = portal.run(client, Portal.ALL_ROWS, last);
        }
        if (last) {
            client.session().sync(); // before the tag, which a client takes as word of the commit
        }
        outcome.send(client.replies());
    }
}
