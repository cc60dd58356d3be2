package io.frazil.kafka.server;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The one broker of the cluster, as a client is told to reach it. */
record Broker(String host, int port) {
    static final int ID = 1;

    static Broker at(InetSocketAddress reached, @Nullable String advertisedHost) {
        return new Broker(
                advertisedHost == null ? reached.getAddress().getHostAddress() : advertisedHost, reached.getPort());
    }
}
