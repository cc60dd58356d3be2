package io.frazil.kafka.sink;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.source.Offsets;
import io.frazil.log.LogReader;
import io.frazil.log.SegmentedLog;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How far a sink's spool is sealed and sent. It is a log, of which only the last page counts. Not thread-safe. */
final class Ledger implements AutoCloseable {
    private static final int VERSION = 1;
    private static final long SEGMENT_BYTES = 256 << 10;

    private final SegmentedLog log;
    private Page page = new Page(Boundary.START, Place.START, null, Map.of());
    private long pageStart;

    /**
     * The whole state.
     *
     * @param sealed the spool is durable up to here, and recovery keeps it
     * @param open the round from {@code sent} on that may or may not have arrived
     * @param offsets by source, how far its records had all been sent, for people to see
     */
    record Page(Boundary sealed, Place sent, @Nullable Round open, Map<Long, Offsets> offsets) {}

    Ledger(Storage storage, Path folder) {
        log = storage.openLog(folder, SEGMENT_BYTES);
        pageStart = log.start();
        try (LogReader pages = log.read(log.start(), log.end())) {
            while (pages.next()) {
                page = read(pages.record());
                pageStart = pages.position();
            }
        } catch (RuntimeException e) {
            log.close();
            throw e;
        }
    }

    Page page() {
        return page;
    }

    /** Turns to a new page, which a loss of power may undo until {@link #sync}. */
    void write(Page next) {
        if (!next.equals(page)) {
            long start = log.end();
            log.append(bytesOf(next));
            page = next;
            pageStart = start;
        }
    }

    void sync() {
        log.sync();
        log.trim(pageStart);
    }

    @Override
    public void close() {
        log.close();
    }

    private static Bytes bytesOf(Page page) {
        Bytes out = new Bytes().appendByte(VERSION);
        out.appendLong(page.sealed.epoch()).appendLong(page.sealed.position()).appendLong(page.sealed.messages());
        out.appendLong(page.sent.position()).appendInt(page.sent.passed()).appendLong(page.sent.messages());
        writeRound(page.open, out);
        page.offsets.forEach((source, offsets) -> {
            out.appendLong(source).appendInt(offsets.partitions());
            offsets.byPartition().forEach(out::appendVarint);
        });
        return out;
    }

    private static Page read(ByteReader in) {
        if (in.readByte() != VERSION) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "this sink's ledger needs a later version of Frazil");
        }
        Boundary sealed = new Boundary(in.readLong(), in.readLong(), in.readLong());
        Place sent = new Place(in.readLong(), in.readInt(), in.readLong());
        Round open = readRound(in, sent.messages());
        Map<Long, Offsets> offsets = new TreeMap<>();
        while (in.hasRemaining()) {
            offsets.put(in.readLong(), Offsets.of(in.readInt(), partition -> in.readVarint()));
        }
        return new Page(sealed, sent, open, offsets);
    }

    /** No round has 0 messages, and no topic 0 partitions. */
    private static void writeRound(@Nullable Round round, Bytes out) {
        if (round == null) {
            out.appendInt(0);
            return;
        }
        out.appendInt(round.count()).appendLong(round.millis());
        Round.Producer producer = round.producer();
        if (producer == null) {
            out.appendInt(0);
        } else {
            out.appendInt(producer.partitions()).appendLong(producer.id()).appendInt(producer.epoch());
        }
    }

    private static @Nullable Round readRound(ByteReader in, long first) {
        int count = in.readInt();
        if (count == 0) {
            return null;
        }
        long millis = in.readLong();
        int partitions = in.readInt();
        return new Round(
                first,
                count,
                millis,
                partitions == 0 ? null : new Round.Producer(in.readLong(), (short) in.readInt(), partitions));
    }
}
