package io.frazil.store;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rocksdb.Checkpoint;
import org.rocksdb.RocksDBException;

/** The store's folder: the working database, and numbered checkpoints that share its immutable files by hard links. */
final class CheckpointFolder {
    private static final String PREFIX = "checkpoint-";
    private static final Pattern CHECKPOINT = Pattern.compile(PREFIX + "\\d+");

    private final Path root;
    private final Lock replacement = new ReentrantLock();
    private long newest;

    CheckpointFolder(Path root) {
        this.root = root;
    }

    /** Replaces the working database with the newest checkpoint, if there is one, and returns its folder. */
    Path restore() throws IOException {
        Files.createDirectories(root);
        newest = list(root).stream()
                .map(path -> path.getFileName().toString())
                .filter(CHECKPOINT.asMatchPredicate())
                .mapToLong(name -> Long.parseLong(name.substring(PREFIX.length())))
                .max()
                .orElse(0);
        if (newest > 0) {
            // After a kill, its name may not be durable yet, and the checkpoint before it is about to go.
            sync(root);
            CheckpointSums.verify(checkpoint(newest));
        }
        for (Path child : list(root)) {
            if (!child.equals(checkpoint(newest))) {
                delete(child);
            }
        }
        Path working = Files.createDirectory(root.resolve("working"));
        if (newest > 0) {
            for (Path file : list(checkpoint(newest))) {
                Path copy = working.resolve(file.getFileName());
                if (file.toString().endsWith(".sst")) {
                    Files.createLink(copy, file);
                } else {
                    Files.copy(file, copy);
                }
            }
        }
        return working;
    }

    /** Makes what the database holds now durable, and deletes the checkpoint before. */
    void take(Database database) throws IOException, RocksDBException {
        Path unfinished = root.resolve("unfinished");
        try (Checkpoint checkpoint = Checkpoint.create(database.rocks())) {
            // RocksDB flushes its write buffers, and syncs the files and the folder that it makes.
            checkpoint.createCheckpoint(unfinished.toString());
        }
        CheckpointSums.write(unfinished, list(unfinished));
        sync(unfinished);
        replacement.lock();
        try {
            Files.move(unfinished, checkpoint(newest + 1), ATOMIC_MOVE);
            sync(root);
            if (newest > 0) {
                delete(checkpoint(newest));
            }
            newest++;
        } finally {
            replacement.unlock();
        }
    }

    Lock replacement() {
        return replacement;
    }

    static boolean isCheckpoint(String name) {
        return CHECKPOINT.matcher(name).matches();
    }

    private Path checkpoint(long number) {
        return root.resolve(PREFIX + number);
    }

    private static void sync(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        }
    }

    private static void delete(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            for (Path child : list(path)) {
                delete(child);
            }
        }
        Files.delete(path);
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.toList();
        }
    }
}
