package io.frazil.engine;

import com.google.common.io.Closer;
import java.io.IOException;

/** Builds something out of parts that must be closed. */
@FunctionalInterface
public interface Assembly<T> {
    /** Registers each part with {@code parts} as it opens it. The result closes them in the end. */
    T assemble(Closer parts) throws IOException;

    /** Runs an assembly. If it fails, the parts that it has opened are closed, newest first. */
    static <T> T allOrNothing(Assembly<T> assembly) throws IOException {
        Closer parts = Closer.create();
        try {
            return assembly.assemble(parts);
        } catch (IOException | RuntimeException e) {
            try {
                throw parts.rethrow(e);
            } finally {
                parts.close();
            }
        }
    }
}
