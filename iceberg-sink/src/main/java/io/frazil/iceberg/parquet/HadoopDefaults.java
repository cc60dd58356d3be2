package io.frazil.iceberg.parquet;

import java.net.URL;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Iceberg makes a Hadoop configuration for each Parquet file, which finds Hadoop's XML defaults through the thread's class
 * loader and parses them. That costs more than writing a small file, and Parquet uses none of them.
 */
final class HadoopDefaults {
    private static final ClassLoader WITHOUT_RESOURCES = new ClassLoader(HadoopDefaults.class.getClassLoader()) {
        @Override
        public @Nullable URL getResource(String name) {
            return null;
        }
    };

    private HadoopDefaults() {}

    /** Makes one of Iceberg's builders of Parquet files with an empty configuration. */
    static <T> T without(Supplier<T> newBuilder) {
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        thread.setContextClassLoader(WITHOUT_RESOURCES);
        try {
            return newBuilder.get();
        } finally {
            thread.setContextClassLoader(usual);
        }
    }
}
