package io.frazil.engine.pipeline;

import static java.util.stream.Collectors.joining;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.form.KeyForm;
import io.frazil.core.state.KeySelection;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.kafka.source.BadRecord;
import io.frazil.kafka.source.SentRecord;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the rows of {@code frazil_catalog.dead_letters} for what one relation could not use. */
public final class DeadLetters {
    public static final String SCHEMA = "frazil_catalog";

    /** The hidden key: the relation and two numbers that are the same whenever the same thing is reported. */
    public static final int ORIGIN = 8;

    static final int TIME = 7;
    private static final int KEY = 9;
    private static final int METADATA = 10;

    public static final CatalogEntry ENTRY =
            CatalogEntry.of(1, SCHEMA, "dead_letters", layout(), "", Set.of(), new Body.SystemView());

    /**
     * The identifiers under which the journal has letters, and the retention in microseconds or 0. Under the entry's own it
     * has letters of format 1, which end before {@link #KEY}.
     */
    static final long JOURNALED_LETTERS = CatalogState.FIRST_USER_ID - 1;

    static final long JOURNALED_RETENTION = CatalogState.FIRST_USER_ID - 2;

    /** A letter about a record, with the {@code key} that it is stored under. */
    record Letter(Bytes key, int partition, long offset, SentRecord sent, long time) {}

    private final Supplier<CatalogEntry> relation;
    private final Batch letters;
    private final Bytes origin = new Bytes();

    DeadLetters(Supplier<CatalogEntry> relation, Workspace workspace) {
        this.relation = relation;
        letters = workspace.newBatch(ENTRY.layout().types());
    }

    private static Layout layout() {
        List<ColumnDefinition> columns = new ArrayList<>();
        Stream.of(
                        new Field("relation", SqlType.TEXT),
                        new Field("topic", SqlType.TEXT),
                        new Field("partition", SqlType.INT4),
                        new Field("offset", SqlType.INT8),
                        new Field("bytes", SqlType.BYTEA),
                        new Field("reason", SqlType.TEXT),
                        new Field("detail", SqlType.TEXT),
                        new Field("recorded_at", SqlType.TIMESTAMPTZ))
                .forEach(field -> columns.add(ColumnDefinition.of(field)));
        columns.add(new ColumnDefinition("_origin", SqlType.BYTEA, true, true, null, null));
        columns.add(ColumnDefinition.of(new Field("key", SqlType.BYTEA)));
        columns.add(new ColumnDefinition("_metadata", SqlType.BYTEA, false, true, null, null));
        return new Layout(columns, List.of(ORIGIN), null, List.of());
    }

    /** Whether the journal's changes under an identifier are for the dead letters. */
    public static boolean owns(long identifier) {
        return identifier == ENTRY.id() || identifier == JOURNALED_LETTERS || identifier == JOURNALED_RETENTION;
    }

    /** What adds some letters, given as weighted rows of {@link #ENTRY}. */
    public static Changes adding(Bytes letters) {
        return new Changes(JOURNALED_LETTERS, letters);
    }

    /** What sets the retention. Without one, letters are kept for ever. */
    public static Changes keepingFor(Optional<Duration> retention) {
        long micros = retention.map(TimeUnit.MICROSECONDS::convert).orElse(0L);
        return new Changes(JOURNALED_RETENTION, new Bytes().appendVarint(micros));
    }

    /** The values of the columns that letters of format 1 lack. */
    static List<Datum> added() {
        return List.of(Datum.ofNull(SqlType.BYTEA), Datum.ofNull(SqlType.BYTEA));
    }

    /** Gives weighted rows of format 1 the columns that they lack. */
    static Bytes widened(Bytes letters) {
        Bytes wide = new Bytes();
        for (ByteReader in = new ByteReader().reset(letters); in.hasRemaining(); ) {
            int start = in.position();
            in.readSignedVarint();
            for (int column = 0; column < KEY; column++) {
                RowForm.skip(in);
            }
            wide.append(in.array(), start, in.position() - start);
            added().forEach(value -> wide.append(value.rowForm()));
        }
        return wide;
    }

    /** The keys of one relation's letters. */
    static KeySelection keysOf(long relation) {
        return new KeySelection(
                List.of(new KeySelection.Span(firstKeyOf(relation), firstKeyOf(relation + 1))), false, false);
    }

    private static byte[] firstKeyOf(long relation) {
        Cell origin = new Cell();
        origin.startBytes().appendLong(relation);
        Bytes key = new Bytes();
        KeyForm.ascending(SqlType.BYTEA).write(origin, key);
        return key.toArray();
    }

    static Letter read(Batch letters, int row, Bytes key) {
        SentRecord sent =
                new SentRecord(bytesAt(letters, row, KEY), bytesAt(letters, row, 4), bytesAt(letters, row, METADATA));
        return new Letter(
                key,
                (int) letters.column(2).getLong(row),
                letters.column(3).getLong(row),
                sent,
                letters.column(TIME).getLong(row));
    }

    private static byte @Nullable [] bytesAt(Batch letters, int row, int column) {
        return letters.column(column).isNull(row)
                ? null
                : letters.column(column).getBytes(row, new Bytes()).toArray();
    }

    /** Reports each record once, with all its reasons. The list is in offset order. */
    void reportRecords(String topic, List<BadRecord> faults, long time, BatchConsumer target) {
        for (int from = 0, to = 0; from < faults.size(); from = to) {
            BadRecord record = faults.get(from);
            while (to < faults.size() && faults.get(to).offset() == record.offset()) {
                to++;
            }
            appendText(1, topic);
            letters.column(2).appendLong(record.partition());
            letters.column(3).appendLong(record.offset());
            appendBytes(4, record.sent().value());
            appendBytes(KEY, record.sent().key());
            appendBytes(METADATA, record.sent().metadata());
            String reasons = faults.subList(from, to).stream()
                    .map(BadRecord::reason)
                    .distinct()
                    .collect(joining("; "));
            endLetter(reasons, null, time, record.partition(), record.offset());
        }
        letters.drainTo(target);
    }

    /** Reports a row that failed, as the {@code sequence}th of the relation's epoch. */
    void reportRow(SqlException error, Stamp stamp, long sequence, BatchConsumer target) {
        for (int column : new int[] {1, 2, 3, 4, KEY, METADATA}) {
            letters.column(column).appendNull();
        }
        endLetter(error.getMessage(), error.detail(), stamp.time(), stamp.number(), sequence);
        if (letters.isFull()) {
            flush(target);
        }
    }

    void flush(BatchConsumer target) {
        letters.drainTo(target);
    }

    private void endLetter(String reason, @Nullable String detail, long time, long major, long minor) {
        appendText(0, relation.get().displayName());
        appendText(5, reason);
        appendText(6, detail);
        letters.column(TIME).appendLong(time);
        letters.column(ORIGIN)
                .appendBytes(origin.clear()
                        .appendLong(relation.get().id())
                        .appendLong(major)
                        .appendLong(minor));
        letters.endRow(1);
    }

    private void appendBytes(int column, byte @Nullable [] value) {
        if (value == null) {
            letters.column(column).appendNull();
        } else {
            letters.column(column).appendBytes(value, 0, value.length);
        }
    }

    private void appendText(int column, @Nullable String text) {
        if (text == null) {
            letters.column(column).appendNull();
        } else {
            // A reason may quote bad input, and text cannot hold NUL.
            letters.column(column).appendBytes(Bytes.ofUtf8(text.replace("\0", "\\0")));
        }
    }
}
