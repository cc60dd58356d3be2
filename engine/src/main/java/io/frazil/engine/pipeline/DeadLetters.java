package io.frazil.engine.pipeline;

import static java.util.stream.Collectors.joining;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.kafka.source.BadRecord;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the rows of {@code frazil_catalog.dead_letters} for what one relation could not use. */
public final class DeadLetters {
    public static final String SCHEMA = "frazil_catalog";

    /** The hidden key: the relation and two numbers that are the same whenever the same thing is reported. */
    public static final int ORIGIN = 8;

    public static final CatalogEntry ENTRY =
            CatalogEntry.of(1, SCHEMA, "dead_letters", layout(), "", Set.of(), new Body.SystemView());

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
        return new Layout(columns, List.of(ORIGIN), null, List.of());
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
            byte[] value = record.value();
            if (value == null) {
                letters.column(4).appendNull();
            } else {
                letters.column(4).appendBytes(value, 0, value.length);
            }
            String reasons =
                    faults.subList(from, to).stream().map(BadRecord::reason).collect(joining("; "));
            endLetter(reasons, null, time, record.partition(), record.offset());
        }
        letters.drainTo(target);
    }

    /** Reports a row that failed, as the {@code sequence}th of the relation's epoch. */
    void reportRow(SqlException error, Stamp stamp, long sequence, BatchConsumer target) {
        for (int column = 1; column <= 4; column++) {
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
        letters.column(7).appendLong(time);
        letters.column(ORIGIN)
                .appendBytes(origin.clear()
                        .appendLong(relation.get().id())
                        .appendLong(major)
                        .appendLong(minor));
        letters.endRow(1);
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
