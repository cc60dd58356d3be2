package io.frazil.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.util.Set;

/** The HTTP port. It opens only after recovery, so a server that answers is both alive and ready. */
final class HealthChecks {
    private static final Set<String> PATHS = Set.of("/healthz", "/readyz");

    private HealthChecks() {}

    static HttpServer serve(InetSocketAddress address) throws IOException {
        HttpServer server = HttpServer.create(address, 0);
        server.createContext("/", HealthChecks::answer);
        server.start();
        return server;
    }

    private static void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean known = PATHS.contains(exchange.getRequestURI().getPath());
            int status = known ? HttpURLConnection.HTTP_OK : HttpURLConnection.HTTP_NOT_FOUND;
            byte[] body = (known ? "ok\n" : "This port serves /healthz and /readyz.\n").getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.sendResponseHeaders(status, -1);
            } else {
                exchange.sendResponseHeaders(status, body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }
}
