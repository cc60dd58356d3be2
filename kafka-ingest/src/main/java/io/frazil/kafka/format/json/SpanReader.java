package io.frazil.kafka.format.json;

import io.frazil.core.batch.Column;
import io.frazil.core.error.SqlException;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import org.jspecify.annotations.Nullable;

/**
 * Converts the values that a {@link MemberFinder} has found for one field. Its methods take a scanner that points at
 * their array, and move it; and the spans of a record, from {@code base} on.
 */
abstract class SpanReader {
    final int slot;
    private final Cell value = new Cell();

    SpanReader(int slot) {
        this.slot = slot;
    }

    static boolean isNull(byte[] text, long span) {
        return Span.kind(span) == Span.ANY && (span == Span.ABSENT || text[Span.start(span)] == 'n');
    }

    /** Reads a value other than null, or raises a {@link SqlException} if the field cannot hold it. */
    abstract void convert(JsonScanner json, long[] spans, int base, Cell out);

    /** Reads a value, which is null if it is absent. Returns why it is bad, if it is. */
    final @Nullable String read(JsonScanner json, long[] spans, int base, Cell out) {
        long span = spans[base + slot];
        if (isNull(json.syntax().text(), span)) {
            out.setNull();
            return null;
        }
        try {
            convert(json, spans, base, out);
            return null;
        } catch (SqlException e) {
            return FieldValues.describe(json.quote(Span.start(span), Span.length(span)), e);
        }
    }

    /** Whether a value is sure to be good, without being converted. */
    boolean isPlainOrNull(byte[] text, long span) {
        return isNull(text, span);
    }

    /** Why a record's value is bad, if it is. */
    final @Nullable String problem(Run run, int record) {
        return read(run.json, run.spans, record * run.width, value);
    }

    /** Appends the values of the records from {@code from} up to {@code to}. */
    void append(Run run, int from, int to, Column out, Format.Gaps gaps) {
        for (int record = from; record < to; record++) {
            appendOne(run, record, out, gaps);
        }
    }

    final void appendOne(Run run, int record, Column out, Format.Gaps gaps) {
        if (run.span(record, slot) == Span.ABSENT) {
            out.appendNull();
            gaps.missing(record);
            return;
        }
        String problem = problem(run, record);
        if (problem == null) {
            out.append(value);
        } else {
            out.appendNull();
            gaps.bad(record, problem);
        }
    }
}
