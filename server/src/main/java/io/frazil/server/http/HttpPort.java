package io.frazil.server.http;

import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.frazil.core.error.SqlException;
import io.frazil.core.login.Entrance;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves routes on one port. */
public final class HttpPort implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HttpPort.class);
    private static final int MOST_CONNECTIONS = 1000;
    private static final int MOST_HEADER_BYTES = 32 << 10;

    /** Parsing and planning recurse. It is only reserved until used. */
    public static final long STACK_BYTES = 16 << 20;

    private static final Route NOTHING = request -> {
        throw notFound();
    };

    private final HttpServer server;
    private final Map<String, Route> routes;
    private final SiteGuard guard;
    private final HttpLogin login;
    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setThreadFactory(task -> new Thread(null, task, "http", STACK_BYTES))
            .setNameFormat("http-%d")
            .setDaemon(true)
            .build());

    private HttpPort(HttpServer server, Map<String, Route> routes, HttpLogin login) {
        this.server = server;
        this.routes = Map.copyOf(routes);
        this.login = login;
        guard = new SiteGuard(login.logins());
    }

    /**
     * Starts listening.
     *
     * @param routes by their paths, which do not end in a slash. A request goes to the longest that it is at or below.
     *     The exception is {@code /}, which is the root alone
     */
    public static HttpPort start(
            InetSocketAddress address, Entrance entrance, HttpLogin login, Map<String, Route> routes)
            throws IOException {
        // The JDK's server takes its limits in no other way.
        System.setProperty("sun.net.httpserver.maxReqTime", Long.toString(Entrance.TIME_LIMIT.toSeconds()));
        System.setProperty("sun.net.httpserver.maxReqHeaderSize", Integer.toString(MOST_HEADER_BYTES));
        System.setProperty("jdk.httpserver.maxConnections", Integer.toString(MOST_CONNECTIONS));
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server;
        if (entrance.tls().isPresent()) {
            HttpsServer secure = HttpsServer.create(address, 0);
            secure.setHttpsConfigurator(new HttpsConfigurator(entrance.tls().get()));
            server = secure;
        } else {
            server = HttpServer.create(address, 0);
        }
        HttpPort port = new HttpPort(server, routes, login);
        server.setExecutor(port.threads);
        server.createContext("/", port::serve);
        server.start();
        return port;
    }

    public static Refusal notFound() {
        return new Refusal(HTTP_NOT_FOUND, "there is nothing at this path");
    }

    public int port() {
        return server.getAddress().getPort();
    }

    private void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getRawPath() + "/";
        String prefix = routes.keySet().stream()
                .filter(candidate -> path.startsWith(candidate + "/"))
                .max(Comparator.comparingInt(String::length))
                .orElse("");
        Route route = routes.getOrDefault(prefix, NOTHING);
        Request request = new Request(exchange, prefix);
        request.setHeader("Cache-Control", "no-store");
        request.setHeader("X-Content-Type-Options", "nosniff");
        request.setHeader("X-Frame-Options", "DENY");
        try {
            guard.check(request);
            if (route.needsLogin()) {
                request.loggedIn(login.userOf(request));
            }
            route.answer(request);
        } catch (RuntimeException e) {
            Refusal refusal = explain(e);
            if (request.isAnswered()) {
                // The connection is cut, so that the client cannot take what it has for the whole answer.
                throw new IOException(e);
            }
            if (refusal.status() == HTTP_UNAUTHORIZED) {
                boolean sentToken = request.header("Authorization").orElse("").startsWith("Bearer");
                request.setHeader(
                        "WWW-Authenticate",
                        sentToken ? "Bearer realm=\"Frazil\"" : "Basic realm=\"Frazil\", charset=\"UTF-8\"");
            }
            route.refuse(request, refusal);
        }
        exchange.close();
    }

    private static Refusal explain(RuntimeException failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        if (failure instanceof SqlException error) {
            return Refusal.of(error);
        }
        LOG.error("A request failed", failure);
        return new Refusal(HTTP_INTERNAL_ERROR, "internal error; the server's log has the details");
    }

    /** Stops listening, cuts the connections, and waits a while for the routes to return. */
    @Override
    public void close() {
        server.stop(0);
        MoreExecutors.shutdownAndAwaitTermination(threads, Duration.ofSeconds(2));
    }
}
