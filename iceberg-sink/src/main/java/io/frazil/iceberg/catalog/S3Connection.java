package io.frazil.iceberg.catalog;

import io.frazil.iceberg.files.FileStore;
import io.frazil.iceberg.files.S3Files;
import io.frazil.iceberg.files.S3Settings;
import org.jspecify.annotations.Nullable;

/** Keeps a client for as long as its settings stay the same. Keys change when they are rotated or vended anew. */
final class S3Connection {
    private @Nullable S3Files last;

    synchronized FileStore with(S3Settings settings) {
        if (last == null || !last.settings().equals(settings)) {
            last = new S3Files(settings);
        }
        return last;
    }
}
