package io.frazil.kafka.server;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.Entrance;
import io.frazil.core.login.User;
import io.frazil.kafka.group.Groups;
import io.frazil.kafka.topic.Topics;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Serves topics over the Kafka protocol, as a cluster of one broker. */
public final class KafkaServer implements AutoCloseable {
    static final int MAX_REQUEST_BYTES = 64 << 20;

    /** Enough that requests which wait for a checkpoint or an archive leave room for the others. */
    private static final int WORKER_THREADS = 16;

    private final ChannelGroup channels = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE, true);
    private final ExecutorService workers =
            Executors.newFixedThreadPool(WORKER_THREADS, new DefaultThreadFactory("kafka-worker", true));
    private final Groups groups;
    private int port;

    private KafkaServer(Topics topics) {
        groups = new Groups(topics, Broker.ID);
    }

    /**
     * Starts listening.
     *
     * @param advertisedHost the name that clients are told to connect to, or null for the address that each one reached
     * @param eventLoops an NIO group, which stays the caller's to shut down
     */
    public static KafkaServer start(
            InetSocketAddress address,
            @Nullable String advertisedHost,
            Topics topics,
            Entrance entrance,
            Function<User, Permissions> permissions,
            EventLoopGroup eventLoops) {
        KafkaServer server = new KafkaServer(topics);
        Dispatcher dispatcher = new Dispatcher(new Routes(server.groups, server.workers), topics, server.workers);
        ChannelFuture bound = new ServerBootstrap()
                .group(eventLoops)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.SO_REUSEADDR, true)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        // The group also holds the listener.
                        if (server.channels.size() > Entrance.MOST_CONNECTIONS) {
                            var unused = channel.close();
                            return;
                        }
                        server.channels.add(channel);
                        Login login = new Login(
                                entrance.loginsOf(channel.remoteAddress(), channel.localAddress()), permissions);
                        Client client = new Client(
                                channel.remoteAddress().getAddress(),
                                Broker.at(channel.localAddress(), advertisedHost),
                                login,
                                ConcurrentHashMap.newKeySet());
                        entrance.newTlsEngine()
                                .ifPresent(tls -> channel.pipeline().addLast(new SslHandler(tls)));
                        channel.pipeline().addLast(new RequestFrames(login), new Connection(dispatcher, client));
                        closeUnlessLoggedIn(channel, login, entrance.timeLimit());
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            server.close();
            throw new SqlException(
                    SqlState.IO_ERROR,
                    "could not listen for Kafka clients on " + address.getHostString() + ":" + address.getPort() + ": "
                            + bound.cause().getMessage(),
                    bound.cause());
        }
        Channel listener = bound.channel();
        server.channels.add(listener);
        server.port = ((InetSocketAddress) listener.localAddress()).getPort();
        return server;
    }

    private static void closeUnlessLoggedIn(Channel channel, Login login, Duration limit) {
        Runnable check = () -> {
            if (!login.isTrusted()) {
                var unused = channel.close();
            }
        };
        Future<?> timer = channel.eventLoop().schedule(check, limit.toMillis(), TimeUnit.MILLISECONDS);
        channel.closeFuture().addListener(closed -> timer.cancel(false));
    }

    public int port() {
        return port;
    }

    public int connections() {
        // The group also holds the listener.
        return Math.max(0, channels.size() - 1);
    }

    /** Stops listening and closes every connection. */
    @Override
    public void close() {
        channels.close().awaitUninterruptibly();
        groups.close();
        workers.shutdown();
    }
}
