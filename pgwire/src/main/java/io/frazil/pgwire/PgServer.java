package io.frazil.pgwire;

import io.frazil.core.login.Entrance;
import io.frazil.core.session.SessionFactory;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves the PostgreSQL protocol on one port. */
public final class PgServer implements AutoCloseable {

    private static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(10);
    private static final WriteBufferWaterMark UNSENT_BYTES = new WriteBufferWaterMark(128 << 10, 512 << 10);

    /** Parsing and planning recurse, so workers get more stack than the default. It is only reserved until used. */
    private static final long WORKER_STACK_BYTES = 16 << 20;

    private final Channel listener;
    private final Connections connections;
    private final ExecutorService workers;

    private PgServer(Channel listener, Connections connections, ExecutorService workers) {
        this.listener = listener;
        this.connections = connections;
        this.workers = workers;
    }

    /** Starts listening. {@code network} must be a NIO group, and stays the caller's to shut down, after this server. */
    public static PgServer start(
            InetSocketAddress address, SessionFactory sessions, Entrance entrance, EventLoopGroup network) {
        Connections connections = new Connections(Entrance.MOST_CONNECTIONS);
        ExecutorService workers = Executors.newCachedThreadPool(new DefaultThreadFactory("session", true) {
            @Override
            protected Thread newThread(Runnable task, String name) {
                return new Thread(null, task, name, WORKER_STACK_BYTES);
            }
        });
        Channel listener = new ServerBootstrap()
                .group(network)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.SO_REUSEADDR, true)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT_BYTES)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        Connection.attach(channel, sessions, entrance, connections, workers);
                    }
                })
                .bind(address)
                .syncUninterruptibly()
                .channel();
        return new PgServer(listener, connections, workers);
    }

    public int port() {
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    public int connections() {
        return connections.count();
    }

    /** Stops listening, cancels running statements, tells clients why, and waits for their sessions to close. */
    @Override
    public void close() {
        listener.close().syncUninterruptibly();
        connections.shutDown(SHUTDOWN_GRACE);
        workers.shutdown();
    }
}
