package io.frazil.engine.epoch;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogChange;
import io.frazil.engine.catalog.StoredJson;
import io.frazil.engine.pipeline.Changes;
import io.frazil.engine.pipeline.Stamp;
import io.frazil.kafka.source.Offsets;
import io.frazil.log.LogReader;
import io.frazil.log.SegmentedLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The epochs since the last checkpoint. An epoch is a sequence of items, each a tag and its content, that ends in
 * {@link #END}; without that it never happened. A record of the log holds whole items, and usually a whole epoch.
 */
final class Journal {
    /** A table's identifier, a length and that many bytes of changes. */
    private static final int WRITES = 1;
    /** A length and that many bytes of a {@link CatalogChange} as JSON. */
    private static final int CATALOG = 2;
    /** A source's identifier, a number of partitions and an offset for each. */
    private static final int OFFSETS = 3;
    /** The epoch's number and time, the next identifiers for a relation and a row, and the sequences that have moved. */
    private static final int END = 4;

    private static final int RECORD_BYTES = 1 << 20;

    /** How much of one epoch replay keeps in memory. */
    private static final int MOST_BYTES_HELD = 4 << 20;

    private final SegmentedLog log;
    private final StoredJson json;
    private final Bytes record = new Bytes();

    Journal(SegmentedLog log, StoredJson json) {
        this.log = log;
        this.json = json;
    }

    SegmentedLog log() {
        return log;
    }

    void append(Epoch epoch) {
        record.clear();
        for (Changes changes : epoch.writes()) {
            changes.rows().forEach(rows -> appendWrites(changes.table(), rows));
        }
        CatalogChange change = epoch.catalogChange();
        if (change != null) {
            byte[] encoded = json.write(change);
            record.appendByte(CATALOG).appendVarint(encoded.length).append(encoded);
        }
        epoch.ends().forEach((source, offsets) -> {
            record.appendByte(OFFSETS).appendVarint(source).appendVarint(offsets.partitions());
            offsets.byPartition().forEach(record::appendVarint);
        });
        record.appendByte(END)
                .appendVarint(epoch.stamp().number())
                .appendSignedVarint(epoch.stamp().time());
        Identifiers.Next next = epoch.next();
        record.appendVarint(next.relation())
                .appendVarint(next.row())
                .appendVarint(next.counters().size());
        for (Counters.Position counter : next.counters()) {
            record.appendVarint(counter.key().table())
                    .appendVarint(counter.key().column())
                    .appendVarint(counter.key().restart())
                    .appendLong(counter.next());
        }
        log.append(record);
    }

    private void appendWrites(long table, Bytes rows) {
        record.appendByte(WRITES)
                .appendVarint(table)
                .appendVarint(rows.length())
                .append(rows);
        if (record.length() >= RECORD_BYTES) {
            log.append(record);
            record.clear();
        }
    }

    /** Gives each whole epoch from {@code position} on, and cuts off what follows the last. */
    void replay(long position, Consumer<Epoch> consumer) {
        long wholeEnd = position;
        List<Changes> writes = new ArrayList<>();
        Map<Long, Offsets> ends = new TreeMap<>();
        CatalogChange change = null;
        try (LogReader records = log.read(position, log.end())) {
            while (records.next()) {
                for (ByteReader in = records.record(); in.hasRemaining(); ) {
                    switch (in.readByte()) {
                        case WRITES ->
                            writes.add(
                                    records.position() - wholeEnd < MOST_BYTES_HELD
                                            ? new Changes(in.readVarint(), readBytes(in))
                                            : skipWrites(in, records));
                        case CATALOG -> {
                            Bytes encoded = readBytes(in);
                            change = json.read(encoded.array(), 0, encoded.length(), CatalogChange.class);
                        }
                        case OFFSETS ->
                            ends.put(in.readVarint(), Offsets.of((int) in.readVarint(), partition -> in.readVarint()));
                        case END -> {
                            Stamp stamp = new Stamp(in.readVarint(), in.readSignedVarint());
                            Identifiers.Next next =
                                    new Identifiers.Next(in.readVarint(), in.readVarint(), readCounters(in));
                            consumer.accept(new Epoch(stamp, writes, ends, change, next));
                            writes = new ArrayList<>();
                            ends = new TreeMap<>();
                            change = null;
                            wholeEnd = records.nextPosition();
                        }
                        default ->
                            throw new SqlException(
                                    SqlState.DATA_CORRUPTED,
                                    "the journal has an unknown item at position " + records.position());
                    }
                }
            }
        }
        if (wholeEnd != log.end()) {
            log.truncate(wholeEnd);
        }
    }

    /** Moves past some writes, which are read again when their epoch has turned out to be whole. */
    private Changes skipWrites(ByteReader in, LogReader records) {
        long table = in.readVarint();
        int length = (int) in.readVarint();
        int fromEnd = in.remaining();
        in.skip(length);
        long from = records.position();
        long to = records.nextPosition();
        return new Changes(table, length, consumer -> {
            try (LogReader again = log.read(from, to)) {
                again.next();
                ByteReader content = again.record();
                content.skip(content.remaining() - fromEnd);
                consumer.accept(new Bytes(length).append(content.array(), content.position(), length));
            }
        });
    }

    private static List<Counters.Position> readCounters(ByteReader in) {
        List<Counters.Position> counters = new ArrayList<>();
        for (long left = in.readVarint(); left > 0; left--) {
            counters.add(new Counters.Position(
                    new Counters.Key(in.readVarint(), (int) in.readVarint(), in.readVarint()), in.readLong()));
        }
        return counters;
    }

    private static Bytes readBytes(ByteReader in) {
        int length = (int) in.readVarint();
        return new Bytes(length).append(in.array(), in.skip(length), length);
    }
}
