package io.frazil.kafka.format.json;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Column;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the members of a run of records, and then converts them a field at a time. */
final class JsonRuns implements Format.RunDecoder {
    /** So few that their text and their spans are still in the processor's nearest cache when they are converted. */
    private static final int MOST_RECORDS = 64;

    private static final int MOST_SPANS = 4096;

    private final MemberFinder finder;
    private final @Nullable SpanReader[] readers;
    private final Run run;
    private final JsonDecoder records = new JsonDecoder(this::find, null, "value");
    private int count;

    JsonRuns(FieldValues wanted, ValueReaders choice) {
        Shape shape = Shape.of(wanted, choice);
        finder = new MemberFinder(shape);
        readers = shape.readers();
        run = new Run(shape.endSlot(), Math.max(1, Math.min(MOST_RECORDS, MOST_SPANS / shape.endSlot())));
    }

    @Override
    public @Nullable String decode(byte[] value, int start, int length) {
        String malformed = records.decode(value, start, length);
        if (malformed != null) {
            Arrays.fill(run.spans, count * run.width, (count + 1) * run.width, Span.ABSENT);
        } else if (count++ == 0) {
            run.json.pointAt(value, 0, value.length);
        }
        return malformed;
    }

    @Override
    public void decodeWhole(byte[] value, int start, int length, Cell out) {
        records.decodeWhole(value, start, length, out);
    }

    @Override
    public boolean isFull() {
        return count * run.width == run.spans.length;
    }

    @Override
    public void append(int field, Column out, Format.Gaps gaps) {
        requireNonNull(readers[field]).append(run, 0, count, out, gaps);
    }

    @Override
    public void appendParts(int field, @Nullable Column[] out, Format.Gaps gaps) {
        ((StructSpans) requireNonNull(readers[field])).appendParts(run, count, out, gaps);
    }

    @Override
    public void clear() {
        Arrays.fill(run.spans, 0, count * run.width, Span.ABSENT);
        count = 0;
    }

    private void find(JsonScanner json) {
        finder.find(json, run.spans, count * run.width);
    }
}
