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

/** The machine's own file system. */
public sealed class LocalDisk implements Disk permits StreamingDisk {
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

    @Override
    public long freeSpace(Path folder) {
        return folder.toFile().getUsableSpace();
    }
}
