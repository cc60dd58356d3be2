package io.frazil.sqllogictest.simulation;

import io.frazil.log.LocalDisk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What survives a crash of the files that native code writes, past the simulated disk. RocksDB and SQLite are trusted
 * to make a finished checkpoint or commit durable, and nothing else of theirs is kept.
 */
final class NativeFiles {
    private static final String CHECKPOINT = "checkpoint-";

    private final Path data;
    private final Map<Path, byte[]> kept = new HashMap<>();

    NativeFiles(Path data) {
        this.data = data;
    }

    /** Called at the cut. The store's thread goes on meanwhile, and deletes a checkpoint once it has made the next. */
    void keepNewestCheckpoint() {
        try {
            Optional<Path> newest;
            do {
                kept.clear();
                newest = newestCheckpoint();
                try {
                    if (newest.isPresent()) {
                        keep(newest.get(), "");
                    }
                } catch (NoSuchFileException superseded) {
                    kept.clear();
                }
            } while (!newest.equals(newestCheckpoint()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Called once the engine is closed. A commit after the cut can only have named files from before it. */
    void keepCatalog() throws IOException {
        keep(data.resolve("warehouse"), "catalog.db");
    }

    void writeOut() throws IOException {
        for (Map.Entry<Path, byte[]> file : kept.entrySet()) {
            Files.createDirectories(file.getKey().getParent());
            Files.write(file.getKey(), file.getValue());
        }
    }

    private Optional<Path> newestCheckpoint() throws IOException {
        Path store = data.resolve("store");
        return namesIn(store, CHECKPOINT).stream()
                .max(Comparator.comparing(name -> Long.parseLong(name.substring(CHECKPOINT.length()))))
                .map(store::resolve);
    }

    private void keep(Path folder, String prefix) throws IOException {
        for (String name : namesIn(folder, prefix)) {
            kept.put(folder.resolve(name), Files.readAllBytes(folder.resolve(name)));
        }
    }

    private static List<String> namesIn(Path folder, String prefix) throws IOException {
        List<String> names = Files.exists(folder) ? new LocalDisk().list(folder) : List.of();
        return names.stream().filter(name -> name.startsWith(prefix)).toList();
    }
}
