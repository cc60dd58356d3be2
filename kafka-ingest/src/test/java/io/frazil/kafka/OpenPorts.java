package io.frazil.kafka;

import io.frazil.core.login.Entrance;
import io.frazil.kafka.server.KafkaServer;
import io.frazil.kafka.server.Permissions;
import io.frazil.kafka.topic.Topics;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/** Starts brokers on the loopback address that let every client do anything. Close them before this. */
public final class OpenPorts implements AutoCloseable {
    private final EventLoopGroup eventLoops = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());

    /** Serves topics on a port, or with 0 on a free one. */
    public KafkaServer serve(Topics topics, int port) {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        return KafkaServer.start(address, null, topics, Entrance.unguarded(), user -> Permissions.ALL, eventLoops);
    }

    @Override
    public void close() {
        eventLoops.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
    }
}
