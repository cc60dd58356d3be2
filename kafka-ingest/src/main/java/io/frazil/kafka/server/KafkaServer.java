package io.frazil.kafka.server;

import io.frazil.kafka.topic.Topics;
import io.netty.channel.EventLoopGroup;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Serves topics over the Kafka protocol, as a cluster of one broker. */
public final class KafkaServer implements AutoCloseable {
    /**
     * Starts listening.
     *
     * @param advertisedHost the name that clients are told to connect to, or null for the address that each one reached
     * @param eventLoops an NIO group, which stays the caller's to shut down
     */
    public static KafkaServer start(
            InetSocketAddress address, @Nullable String advertisedHost, Topics topics, EventLoopGroup eventLoops) {
        throw new UnsupportedOperationException();
    }

    public int port() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
