package io.frazil.kafka.decode;

import io.frazil.core.batch.Column;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import io.frazil.kafka.source.Change;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.SentRecord;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;

/** Decodes changes whose rows are {@link TextValues}, for one thread. */
public final class TextRowDecoder implements AutoCloseable {
    private static final int BATCH_BYTES = 1 << 20;

    private final List<Field> fields;
    private final int[] places;
    private final TextForm[] forms;
    private final DecodedRows rows;
    private final Consumer<DecodedBatch> consumer;
    private final Cell cell = new Cell();

    /** The rows of the batch as they came, for those that are rejected. */
    private final Bytes sent = new Bytes();

    private int[] sentStarts = new int[16];

    /**
     * Makes a decoder.
     *
     * @param places for each value of a row, the index of its field
     */
    public TextRowDecoder(
            List<Field> fields, int[] places, BufferAllocator allocator, Consumer<DecodedBatch> consumer) {
        this.fields = fields;
        this.places = places;
        this.consumer = consumer;
        forms = Arrays.stream(places)
                .mapToObj(place -> TextForm.of(fields.get(place).type(), ZoneOffset.UTC))
                .toArray(TextForm[]::new);
        rows = new DecodedRows(fields, allocator);
        rows.findRecordsBy(this::spell);
    }

    /** Adds a change. The consumer gets it when the batch is full, or at the next {@link #flush}. */
    public void add(Change change, ByteReader values, long offset) {
        int row = rows.all().size();
        if (row == sentStarts.length) {
            sentStarts = Arrays.copyOf(sentStarts, 2 * row);
        }
        sentStarts[row] = sent.length();
        sent.append(values.array(), values.position(), values.remaining());
        for (int index = 0; index < places.length; index++) {
            Column column = rows.all().column(places[index]);
            int code = change == Change.TRUNCATE ? TextValues.NULL : (int) values.readVarint();
            if (code < TextValues.EMPTY) {
                column.appendNull();
                if (code != TextValues.NULL) {
                    rows.mark(
                            places[index],
                            code == TextValues.UNCHANGED ? DecodedBatch.State.UNCHANGED : DecodedBatch.State.MISSING);
                }
                continue;
            }
            int length = code - TextValues.EMPTY;
            try {
                forms[index].parse(values.array(), values.skip(length), length, cell);
                column.append(cell);
            } catch (SqlException e) {
                column.appendNull();
                String name = fields.get(places[index]).name();
                rows.addBad(offset, spell(row), places[index], "column \"" + name + "\": " + e.getMessage());
            }
        }
        rows.endRow(change, offset);
        if (change != Change.OLD_KEY && (rows.all().isFull() || sent.length() > BATCH_BYTES)) {
            flush();
        }
    }

    public void flush() {
        if (rows.all().size() > 0) {
            consumer.accept(rows);
            rows.clear(0);
            sent.clear();
        }
    }

    /** A row's values with tabs between them, and {@code \N} for each that it lacks. */
    private SentRecord spell(int row) {
        ByteReader values = new ByteReader().reset(sent.array(), sentStarts[row], sent.length() - sentStarts[row]);
        Bytes line = new Bytes();
        for (int index = 0; index < places.length; index++) {
            int length = (int) values.readVarint() - TextValues.EMPTY;
            line.appendUtf8(index == 0 ? "" : "\t");
            if (length < 0) {
                line.appendUtf8("\\N");
            } else {
                line.append(values.array(), values.skip(length), length);
            }
        }
        return new SentRecord(null, line.toArray(), null);
    }

    @Override
    public void close() {
        rows.close();
    }
}
