package io.frazil.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A disk that can lose power, which takes any part of what was not fsynced, and whose calls can be made to fail. */
final class MemoryDisk implements Disk {
    private static final int SECTOR = 32;
    private static final Content FOLDER = new Content();

    private final Map<Path, Content> visible = new HashMap<>(Map.of(Path.of("/"), FOLDER));
    private final Map<Path, Content> durable = new HashMap<>(visible);
    int syncs;
    boolean failSyncs;
    boolean failWrites;

    private static final class Content {
        byte[] current = {};
        byte[] synced = {};
    }

    void losePower(Random chance) {
        visible.clear();
        visible.putAll(durable);
        for (Content content : visible.values()) {
            byte[] left = content.current.clone();
            for (int at = 0; at < left.length; at += SECTOR) {
                if (chance.nextInt(4) == 0) {
                    Arrays.fill(left, at, Math.min(left.length, at + SECTOR), (byte) 0);
                }
            }
            int synced = content.synced.length;
            left = Arrays.copyOf(left, synced + chance.nextInt(Math.max(0, left.length - synced) + 1));
            System.arraycopy(content.synced, 0, left, 0, synced);
            content.current = left;
            content.synced = left.clone();
        }
    }

    void flipBit(Path file, int offset) {
        visible.get(file).current[offset] ^= 1;
    }

    @Override
    public File openToWrite(Path file) {
        return new MemoryFile(visible.computeIfAbsent(file, missing -> new Content()));
    }

    @Override
    public File openToRead(Path file) throws IOException {
        if (!exists(file)) {
            throw new NoSuchFileException(file.toString());
        }
        return openToWrite(file);
    }

    @Override
    public boolean exists(Path path) {
        return visible.containsKey(path);
    }

    @Override
    public List<String> list(Path folder) {
        return visible.keySet().stream()
                .filter(path -> folder.equals(path.getParent()))
                .map(path -> path.getFileName().toString())
                .sorted()
                .toList();
    }

    @Override
    public void createFolder(Path folder) {
        visible.put(folder, FOLDER);
    }

    @Override
    public void rename(Path source, Path target) {
        visible.put(target, visible.remove(source));
    }

    @Override
    public void delete(Path path) {
        visible.keySet().removeIf(each -> each.startsWith(path));
    }

    @Override
    public void syncFolder(Path folder) {
        durable.keySet().removeIf(path -> folder.equals(path.getParent()));
        list(folder).stream().map(folder::resolve).forEach(path -> durable.put(path, visible.get(path)));
    }

    @Override
    public long freeSpace(Path folder) {
        return Long.MAX_VALUE;
    }

    private final class MemoryFile implements File {
        private final Content content;

        MemoryFile(Content content) {
            this.content = content;
        }

        @Override
        public long size() {
            return content.current.length;
        }

        @Override
        public void read(ByteBuffer target, long offset) {
            if (offset < size()) {
                target.put(content.current, (int) offset, (int) Math.min(target.remaining(), size() - offset));
            }
        }

        @Override
        public void write(ByteBuffer source, long offset) throws IOException {
            int count = failWrites ? source.remaining() / 2 : source.remaining();
            content.current = Arrays.copyOf(content.current, (int) Math.max(size(), offset + count));
            source.get(content.current, (int) offset, count);
            if (failWrites) {
                throw new IOException("No space left on device");
            }
        }

        @Override
        public void truncate(long size) {
            content.current = Arrays.copyOf(content.current, (int) Math.min(size, size()));
        }

        @Override
        public void sync() throws IOException {
            if (failSyncs) {
                throw new IOException("Input/output error");
            }
            syncs++;
            content.synced = content.current.clone();
        }

        @Override
        public void close() {}
    }
}
