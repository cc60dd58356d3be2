package io.frazil.iceberg.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.log.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Remembers the path that a warehouse's metadata names, so that a move is noticed without loading Iceberg. */
public final class WarehousePlace {
    private static final String FILE = "place";
    private static final int VERSION = 1;

    private WarehousePlace() {}

    /** Whether there is a warehouse in {@code folder} whose tables may name another path. */
    public static boolean hasChanged(Storage storage, Path folder) {
        return Files.isDirectory(folder)
                && storage.readFile(folder.resolve(FILE), VERSION)
                        .filter(recorded -> new String(recorded, UTF_8)
                                .equals(realPath(folder).toString()))
                        .isEmpty();
    }

    static void forget(Storage storage, Path folder) {
        storage.delete(folder.resolve(FILE));
        storage.syncFolder(folder);
    }

    static void record(Storage storage, Path folder) {
        storage.writeFile(
                folder.resolve(FILE), VERSION, realPath(folder).toString().getBytes(UTF_8));
    }

    static Path realPath(Path folder) {
        try {
            return folder.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
