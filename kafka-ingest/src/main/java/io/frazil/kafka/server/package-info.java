/**
 * The Kafka protocol, on Netty and the client library's message classes. Each kind of request has one {@link
 * io.frazil.kafka.server.Handler}, and the list of handlers in {@link io.frazil.kafka.server.Routes} is also what
 * clients are told that the server can do. To support another request, write its handler and add it there. A
 * handler reaches topics through its {@link io.frazil.kafka.server.Call}, which checks what the client may do with each.
 *
 * <p>Netty's threads never touch a file: a handler that must does so on a worker thread.
 */
package io.frazil.kafka.server;
