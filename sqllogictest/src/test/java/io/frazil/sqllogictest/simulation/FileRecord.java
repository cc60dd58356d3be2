package io.frazil.sqllogictest.simulation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A file as its readers see it, as the disk holds it, and the changes in between. */
final class FileRecord implements DiskRecord.Entry {
    /** Far smaller than a real one, so that small records tear too. */
    private static final int SECTOR_BYTES = 64;

    private final List<Change> unsynced = new ArrayList<>();
    private byte[] visible = {};
    private byte[] durable = {};

    private sealed interface Change {
        byte[] applyTo(byte[] content);
    }

    private record Truncation(int size) implements Change {
        @Override
        public byte[] applyTo(byte[] content) {
            return size < content.length ? Arrays.copyOf(content, size) : content;
        }
    }

    private static final class Write implements Change {
        private final int offset;
        private final byte[] bytes;

        Write(int offset, byte[] bytes) {
            this.offset = offset;
            this.bytes = bytes;
        }

        @Override
        public byte[] applyTo(byte[] content) {
            int end = offset + bytes.length;
            byte[] changed = end > content.length ? Arrays.copyOf(content, end) : content;
            System.arraycopy(bytes, 0, changed, offset, bytes.length);
            return changed;
        }

        byte[] tearInto(byte[] content, Random chance, double survival) {
            int end = offset + bytes.length;
            boolean grows = end > content.length && chance.nextDouble() < survival;
            byte[] changed = grows ? Arrays.copyOf(content, end) : content;
            for (int at = offset, next; at < Math.min(end, changed.length); at = next) {
                next = Math.min(Math.min(end, changed.length), at - at % SECTOR_BYTES + SECTOR_BYTES);
                if (chance.nextDouble() < survival) {
                    System.arraycopy(bytes, at - offset, changed, at, next - at);
                }
            }
            return changed;
        }
    }

    byte[] content() {
        return visible;
    }

    void write(int offset, byte[] bytes) {
        change(new Write(offset, bytes));
    }

    void truncate(int size) {
        change(new Truncation(size));
    }

    void sync() {
        unsynced.forEach(change -> durable = change.applyTo(durable));
        unsynced.clear();
    }

    void failSync() {
        unsynced.removeIf(Write.class::isInstance);
    }

    @Override
    public void losePower(Random chance, double survival) {
        for (Change change : unsynced) {
            if (change instanceof Write write) {
                durable = write.tearInto(durable, chance, survival);
            } else if (chance.nextDouble() < survival) {
                durable = change.applyTo(durable);
            }
        }
        unsynced.clear();
        visible = durable.clone();
    }

    private void change(Change change) {
        unsynced.add(change);
        visible = change.applyTo(visible);
    }
}
