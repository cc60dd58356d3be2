package io.frazil.pgwire;

import io.frazil.core.session.SessionFactory;
import io.netty.channel.EventLoopGroup;
import java.net.InetSocketAddress;

/** Serves the PostgreSQL protocol on one port. */
public final class PgServer implements AutoCloseable {
    private PgServer() {}

    /** Starts listening. {@code network} must be a NIO group, and stays the caller's to shut down, after this server. */
    public static PgServer start(InetSocketAddress address, SessionFactory sessions, EventLoopGroup network) {
        throw new UnsupportedOperationException();
    }

    public int port() {
        throw new UnsupportedOperationException();
    }

    /** Stops listening, cancels running statements, tells clients why, and waits for their sessions to close. */
    @Override
    public void close() {}
}
