package io.frazil.kafka.server;

import java.net.InetAddress;

/**
 * The other end of one connection.
 *
 * @param broker where this client is told to connect
 */
record Client(InetAddress address, Broker broker, Permissions permissions) {}
