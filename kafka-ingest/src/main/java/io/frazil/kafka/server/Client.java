package io.frazil.kafka.server;

import java.net.InetAddress;
import java.util.Set;

/**
 * The other end of one connection.
 *
 * @param broker where this client is told to connect
 * @param groups the consumer groups that it has been admitted to
 */
record Client(InetAddress address, Broker broker, Login login, Set<String> groups) {
    Permissions permissions() {
        return login.permissions();
    }
}
