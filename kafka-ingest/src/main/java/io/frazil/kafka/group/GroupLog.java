package io.frazil.kafka.group;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.log.LogReader;
import io.frazil.log.SegmentedLog;
import io.frazil.log.Storage;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.jspecify.annotations.Nullable;

/**
 * A durable map from keys to values, in the order in which they were last written. One log record holds one atomic
 * change. When most of the log is outdated, the whole map is written as one change and all before it is trimmed. For
 * one thread at a time.
 */
final class GroupLog implements AutoCloseable {
    static final long LEAST_COMPACTED_BYTES = 1 << 20;

    private static final int VERSION = 1;
    private static final int TOMBSTONE = -1;

    private final SegmentedLog log;
    private final long mostLiveBytes;
    private final Map<ByteBuffer, ByteBuffer> values = new LinkedHashMap<>();
    private long liveBytes;

    /** A key's new value, or its removal. */
    record Change(ByteBuffer key, @Nullable ByteBuffer value) {}

    GroupLog(Storage storage, Path folder, long mostLiveBytes) {
        this.mostLiveBytes = mostLiveBytes;
        log = storage.openLog(folder, Long.MAX_VALUE);
        try (LogReader reader = log.read(log.start(), log.end())) {
            while (reader.next()) {
                ByteReader record = reader.record();
                if (record.readByte() > VERSION) {
                    throw Storage.damaged(folder, "a later version of Frazil has written it");
                }
                apply(record);
            }
        } catch (RuntimeException e) {
            log.close();
            throw e;
        }
    }

    /** All that is in the map, oldest first. */
    List<Change> contents() {
        return values.entrySet().stream()
                .map(entry ->
                        new Change(entry.getKey().duplicate(), entry.getValue().duplicate()))
                .toList();
    }

    /** Makes the changes durable, all or none. A full map refuses new keys, and takes all else. */
    void write(List<Change> changes) {
        if (liveBytes >= mostLiveBytes
                && changes.stream().anyMatch(change -> change.value != null && !values.containsKey(change.key))) {
            throw new PolicyViolationException("consumer groups and their offsets have reached the limit of "
                    + mostLiveBytes + " bytes; delete groups that are not used");
        }
        if (log.end() - log.start() > Math.max(LEAST_COMPACTED_BYTES, 2 * liveBytes)) {
            log.roll();
            long snapshot = log.end();
            append(contents());
            log.trim(snapshot);
        }
        ByteReader written = new ByteReader().reset(append(changes));
        written.readByte();
        apply(written);
    }

    void removeIf(Predicate<Change> outdated) {
        List<Change> removals = contents().stream()
                .filter(outdated)
                .map(change -> new Change(change.key, null))
                .toList();
        if (!removals.isEmpty()) {
            write(removals);
        }
    }

    @Override
    public void close() {
        log.close();
    }

    private Bytes append(List<Change> changes) {
        Bytes record = new Bytes().appendByte(VERSION);
        for (Change change : changes) {
            put(change.key, record);
            put(change.value, record);
        }
        log.append(record);
        log.sync();
        return record;
    }

    private void apply(ByteReader changes) {
        while (changes.hasRemaining()) {
            ByteBuffer key = take(changes.readInt(), changes);
            ByteBuffer old = values.remove(key);
            liveBytes -= old == null ? 0 : storedBytes(key, old);
            int length = changes.readInt();
            if (length != TOMBSTONE) {
                ByteBuffer value = take(length, changes);
                values.put(key, value);
                liveBytes += storedBytes(key, value);
            }
        }
    }

    private static long storedBytes(ByteBuffer key, ByteBuffer value) {
        return 2L * Integer.BYTES + key.remaining() + value.remaining();
    }

    private static void put(@Nullable ByteBuffer part, Bytes out) {
        out.appendInt(part == null ? TOMBSTONE : part.remaining());
        if (part != null) {
            int at = out.extend(part.remaining());
            part.get(part.position(), out.array(), at, part.remaining());
        }
    }

    private static ByteBuffer take(int length, ByteReader in) {
        return ByteBuffer.allocate(length)
                .put(in.array(), in.skip(length), length)
                .flip();
    }
}
