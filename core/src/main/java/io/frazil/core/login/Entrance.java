package io.frazil.core.login;

import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

/**
 * What a client must get through before any port serves it.
 *
 * @param tls if present, every connection must use it
 * @param timeLimit how long a connection may last without having logged in
 */
public record Entrance(Logins logins, FailedLogins failures, Optional<SSLContext> tls, Duration timeLimit) {
    /** The largest message that is read from a client that has not logged in. */
    public static final int MOST_BYTES = 10_000;

    public static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    /** The most clients that the PostgreSQL port, and the Kafka port, serve at once. */
    public static final int MOST_CONNECTIONS = 10_000;

    /** The logins of a connection between two addresses. Failures are counted unless it stays within one address. */
    public Logins loginsOf(SocketAddress client, SocketAddress server) {
        return client instanceof InetSocketAddress from
                        && server instanceof InetSocketAddress to
                        && !from.getAddress().equals(to.getAddress())
                ? failures.counting(logins, from.getAddress())
                : logins;
    }

    /** The server's side of a new connection's TLS. */
    public Optional<SSLEngine> newTlsEngine() {
        return tls.map(context -> {
            SSLEngine engine = context.createSSLEngine();
            engine.setUseClientMode(false);
            return engine;
        });
    }

    /** Lets everyone in as the administrator, without TLS. */
    public static Entrance unguarded() {
        Logins anyone = new Logins() {
            @Override
            public boolean isOpen() {
                return true;
            }

            @Override
            public Optional<User> trusted(String name) {
                return Optional.of(new User(User.ADMINISTRATOR.role(), name));
            }

            @Override
            public Verifier verifier(String name) {
                return Verifier.decoy(Verifier.nonce(), name);
            }

            @Override
            public User admit(String name, Verifier proven) {
                throw Logins.wrongPassword(name);
            }
        };
        return new Entrance(anyone, new FailedLogins(InstantSource.system()), Optional.empty(), TIME_LIMIT);
    }
}
