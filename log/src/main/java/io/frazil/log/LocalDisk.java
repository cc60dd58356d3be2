package io.frazil.log;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The machine's own file system. */
public sealed class LocalDisk implements Disk permits StreamingDisk {
    private static final long MEASURE_LASTS_NANOS = 5_000_000;

    private volatile @Nullable Measure lastMeasure;

    private record Measure(Path folder, long freeBytes, long nanoTime) {}

    @Override
    public Disk streaming(long memoryBytes) {
        return new StreamingDisk(memoryBytes);
    }

    @Override
    public File openToWrite(Path file) throws IOException {
        return new LocalFile(file, Set.of(CREATE, READ, WRITE));
    }

    @Override
    public File openToRead(Path file) throws IOException {
        return new LocalFile(file, Set.of(READ));
    }

    @Override
    public boolean exists(Path path) {
        return Files.exists(path);
    }

    @Override
    public List<String> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
        }
    }

    @Override
    public void createFolder(Path folder) throws IOException {
        Files.createDirectories(folder);
    }

    @Override
    public void rename(Path source, Path target) throws IOException {
        Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (String name : list(path)) {
                delete(path.resolve(name));
            }
        }
        Files.deleteIfExists(path);
    }

    @Override
    public void syncFolder(Path folder) throws IOException {
        try (File opened = openToRead(folder)) {
            opened.sync();
        }
    }

    /** Every write asks, and asking the system costs as much as a small write does. So an answer lasts a moment. */
    @Override
    public long freeSpace(Path folder) {
        Measure measure = lastMeasure;
        long now = System.nanoTime();
        if (measure == null || now - measure.nanoTime > MEASURE_LASTS_NANOS || !measure.folder.equals(folder)) {
            measure = new Measure(folder, folder.toFile().getUsableSpace(), now);
            lastMeasure = measure;
        }
        return measure.freeBytes;
    }
}
