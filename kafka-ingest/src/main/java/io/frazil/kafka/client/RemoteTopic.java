package io.frazil.kafka.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.utils.internals.AppInfoParser;
import org.jspecify.annotations.Nullable;

/** A topic on an outside broker. Thread-safe. Each question is answered, or fails for users to read, in seconds. */
public final class RemoteTopic implements AutoCloseable {
    private final Brokers brokers;
    private final String name;
    private @Nullable Admin admin;
    private long revision;
    private boolean closed;

    public RemoteTopic(Brokers brokers, String name) {
        this.brokers = brokers;
        this.name = name;
    }

    /** A client registers one bean whatever its settings say. */
    public static void hideFromJmx(String domain, Map<String, Object> settings) {
        AppInfoParser.unregisterAppInfo(domain, (String) settings.get(CommonClientConfigs.CLIENT_ID_CONFIG), null);
    }

    public Brokers brokers() {
        return brokers;
    }

    public String name() {
        return name;
    }

    public TopicDescription describe() {
        return requireNonNull(ask(client -> client.describeTopics(List.of(name)).allTopicNames())
                .get(name));
    }

    public <T> T ask(Function<Admin, Future<T>> question) {
        try {
            return question.apply(admin()).get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof AuthenticationException) {
                disconnect(); // the next client reads the certificates again
            }
            throw explain(requireNonNullElse(e.getCause(), e));
        } catch (KafkaException e) {
            throw explain(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SqlException(SqlState.QUERY_CANCELED, "canceled while waiting for Kafka at " + brokers.servers());
        }
    }

    /** Says in users' terms why a client failed. */
    public SqlException explain(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String kafka = "Kafka at " + brokers.servers();
        if (isCausedBy(failure, UnknownTopicOrPartitionException.class)) {
            return new SqlException(SqlState.UNDEFINED_OBJECT, this + " does not exist");
        }
        if (isCausedBy(failure, SslAuthenticationException.class)) {
            return new SqlException(SqlState.UNABLE_TO_CONNECT, "TLS with " + kafka + " failed: " + root.getMessage())
                    .withHint("Check properties.ssl.ca.location, and that the certificate is for the broker's name.");
        }
        if (isCausedBy(failure, AuthenticationException.class)) {
            return new SqlException(
                    SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
                    "could not log in to " + kafka + ": " + root.getMessage());
        }
        if (isCausedBy(failure, AuthorizationException.class)) {
            return new SqlException(SqlState.INSUFFICIENT_PRIVILEGE, kafka + " denies access: " + root.getMessage());
        }
        if (isCausedBy(failure, TimeoutException.class)) {
            return new SqlException(
                            SqlState.UNABLE_TO_CONNECT,
                            "could not reach " + kafka + " within " + Brokers.TIMEOUT.toSeconds() + " seconds")
                    .withHint("Check the address, the one that the broker advertises, and " + Security.PROTOCOL + ".");
        }
        return new SqlException(
                SqlState.UNABLE_TO_CONNECT, "could not use " + this + ": " + root.getMessage(), failure);
    }

    public static boolean isCausedBy(Throwable failure, Class<? extends Throwable> kind) {
        Throwable cause = failure.getCause();
        return kind.isInstance(failure) || (cause != null && isCausedBy(cause, kind));
    }

    /** Closes the connections, which the next question opens again. */
    public synchronized void disconnect() {
        if (admin != null) {
            admin.close(Duration.ZERO);
            admin = null;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        disconnect();
    }

    @Override
    public String toString() {
        return "topic \"" + name + "\" at " + brokers.servers();
    }

    /** The client is made on first use, because making it fails while the broker's name does not resolve. */
    private synchronized Admin admin() {
        if (closed) {
            throw new SqlException(SqlState.ADMIN_SHUTDOWN, "the connection to " + this + " is closed");
        }
        long current = brokers.options().revision();
        if (current != revision) {
            disconnect();
            revision = current;
        }
        if (admin == null) {
            Map<String, Object> settings = brokers.settings();
            settings.put(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) Brokers.TIMEOUT.toMillis());
            admin = Admin.create(settings);
            hideFromJmx("kafka.admin.client", settings);
        }
        return admin;
    }
}
