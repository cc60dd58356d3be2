package io.frazil.server;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Keeps the process running until it is told to end. */
final class Shutdown {
    private Shutdown() {}

    /** Closes {@code running} on SIGTERM or Ctrl-C. */
    static void closes(Closeable running) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> close(running), "frazil-shutdown"));
    }

    /** Blocks until the process ends. */
    static void await() throws InterruptedException {
        Thread.currentThread().join();
    }

    private static void close(Closeable running) {
        try {
            running.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
