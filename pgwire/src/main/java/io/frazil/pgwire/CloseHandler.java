package io.frazil.pgwire;

/** Close: drops a statement or a portal, which need not exist. */
final class CloseHandler {
    private CloseHandler() {}

    static void handle(Message message, Client client) {
        int target = message.readByte();
        String name = message.readString();
        message.end();
        switch (target) {
            case 'S' -> client.statements().remove(name);
            case 'P' -> client.closePortal(name);
            default -> throw Message.violation("invalid CLOSE message subtype " + target);
        }
        client.replies().closeComplete();
    }
}
