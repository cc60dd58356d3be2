package io.frazil.pgwire;

/** Answers one type of message. What it throws is sent to the client as an error. */
@FunctionalInterface
interface MessageHandler {
    void handle(Message message, Client client);
}
