package io.frazil.server.metrics;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.engine.Engine;
import io.frazil.server.http.Request;
import io.frazil.server.http.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers scrapes. */
public final class MetricsRoute implements Route, AutoCloseable {
    private static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final Engine engine;
    private final Path dataFolder;
    private final Supplier<Map<String, Integer>> connections;
    private @Nullable Scraper scraper;

    /** {@code connections} counts those that are open, by protocol. */
    public MetricsRoute(Engine engine, Path dataFolder, Supplier<Map<String, Integer>> connections) {
        this.engine = engine;
        this.dataFolder = dataFolder;
        this.connections = connections;
    }

    @Override
    public void answer(Request request) throws IOException {
        request.requireOwnPath();
        request.requireMethod("GET", "HEAD");
        String text = scraper().scrape(request.user(), connections.get());
        request.respond(HTTP_OK, CONTENT_TYPE, text.getBytes(UTF_8));
    }

    private synchronized Scraper scraper() {
        if (scraper == null) {
            scraper = new Scraper(engine, dataFolder);
        }
        return scraper;
    }

    @Override
    public synchronized void close() {
        if (scraper != null) {
            scraper.close();
        }
    }
}
