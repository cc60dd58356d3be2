package io.frazil.iceberg.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** An HTTP service on loopback that can be away, hang, lose the reply to a commit, or apply a commit long after giving up. */
public abstract class FakeService implements AutoCloseable {
    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    /** While set, every connection is cut before its request has any effect. */
    public volatile boolean away;

    /** How many of the next commits take effect without a reply. */
    public final AtomicInteger repliesToLose = new AtomicInteger();

    public final AtomicInteger refusedWhileAway = new AtomicInteger();

    private final HttpServer server;
    private final AtomicReference<Runnable> delayed = new AtomicReference<>();
    private volatile boolean delayNext;
    private volatile CompletableFuture<Void> awake = CompletableFuture.completedFuture(null);
    private volatile CompletableFuture<Void> asked = new CompletableFuture<>();

    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Answer(int status, byte[] body) {
        Answer(int status, String body) {
            this(status, body.getBytes(UTF_8));
        }
    }

    FakeService() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.start();
    }

    public String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** The next commit gets no reply, and is applied just after the one that follows it. */
    public void delayNextCommit() {
        delayNext = true;
    }

    /** Takes connections but answers nothing until {@link #wake}. The future completes at the first request. */
    public CompletableFuture<Void> hang() {
        asked = new CompletableFuture<>();
        awake = new CompletableFuture<>();
        return asked;
    }

    /** Carries out the requests that have waited, whether or not their senders still do. */
    public void wake() {
        awake.complete(null);
    }

    @Override
    public void close() {
        wake();
        server.stop(0);
    }

    abstract boolean isCommit(HttpExchange request, byte[] body);

    abstract Answer answer(HttpExchange request, byte[] body);

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            asked.complete(null);
            awake.join();
            if (away) {
                refusedWhileAway.incrementAndGet();
                return;
            }
            boolean commit = isCommit(exchange, body);
            if (commit && delayNext) {
                delayNext = false;
                delayed.set(() -> answer(exchange, body));
                return;
            }
            Answer answer = answer(exchange, body);
            if (commit && delayed.get() != null) {
                delayed.getAndSet(null).run();
            }
            if (commit && repliesToLose.getAndUpdate(count -> Math.max(0, count - 1)) > 0) {
                return;
            }
            boolean empty =
                    answer.body().length == 0 || exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(answer.status(), empty ? -1 : answer.body().length);
            if (!empty) {
                exchange.getResponseBody().write(answer.body());
            }
        }
    }
}
