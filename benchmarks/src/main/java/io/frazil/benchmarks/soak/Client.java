package io.frazil.benchmarks.soak;

import com.google.errorprone.annotations.FormatMethod;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One user of the server. A single thread calls it. Any exception ends the soak as a failure. */
interface Client extends AutoCloseable {

    /** Does a little work, or none if the server is down, and returns how long to rest. */
    Duration step() throws SQLException;

    /** Checks the final state, once the server has come up for the last time. */
    void finish() throws SQLException;

    @Override
    void close() throws SQLException;

    @FormatMethod
    static void require(boolean promise, String broken, @Nullable Object... values) {
        if (!promise) {
            throw new IllegalStateException(broken.formatted(values));
        }
    }
}
