package io.frazil.pgwire;

/** Execute: runs a portal, or fetches more of its rows. */
final class ExecuteHandler {
    private ExecuteHandler() {}

    static void handle(Message message, Client client) {
        String name = message.readString();
        int rowLimit = message.readInt();
        message.end();
        client.portal(name)
                .run(client, rowLimit > 0 ? rowLimit : Portal.ALL_ROWS, message.isLastBeforeSync())
                .send(client.replies());
    }
}
