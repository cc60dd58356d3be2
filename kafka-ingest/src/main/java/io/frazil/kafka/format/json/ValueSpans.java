package io.frazil.kafka.format.json;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.Slices;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.Format;

/** Reads a field of any type but a struct. Plain values of the commonest types are not scanned a second time. */
final class ValueSpans extends SpanReader {
    private final ValueReader reader;
    /** Whether a plain string is the value as it stands. */
    private final boolean isText;
    /** How far from zero a plain integer may be; or negative if the field is no integer. */
    private final long greatest;

    private final int safeDigits;

    ValueSpans(int slot, ValueReader reader) {
        super(slot);
        this.reader = reader;
        isText = reader instanceof TextReader;
        greatest = reader instanceof IntegerReader integers ? integers.greatest() : -1;
        safeDigits = greatest < 0 ? 0 : Long.toString(greatest).length() - 1;
    }

    @Override
    boolean isPlainOrNull(byte[] text, long span) {
        return switch (Span.kind(span)) {
            case Span.STRING -> isText;
            case Span.INTEGER -> Span.length(span) <= safeDigits;
            default -> isNull(text, span);
        };
    }

    @Override
    void convert(JsonScanner json, long[] spans, int base, Cell out) {
        long span = spans[base + slot];
        long integer = PlainValues.integerOf(json.syntax().text(), span, greatest);
        if (integer != PlainValues.NO_INTEGER) {
            out.setLong(integer);
        } else if (Span.kind(span) == Span.STRING && reader instanceof ScalarReader scalars) {
            scalars.parse(json.syntax().text(), Span.start(span) + 1, Span.length(span) - 2, false, out);
        } else {
            json.moveTo(Span.start(span), 0);
            reader.read(json, out);
        }
    }

    /** Stretches of plain values are appended together, and each value between them alone. */
    @Override
    void append(Run run, int from, int to, Column out, Format.Gaps gaps) {
        int record = from;
        while (record < to) {
            int count = isText ? findTexts(run, record, to) : greatest >= 0 ? readIntegers(run, record, to) : 0;
            if (count == 0) {
                appendOne(run, record++, out, gaps);
            } else if (isText) {
                out.appendSlices(run.text(), run.values, 0, count);
            } else {
                out.appendLongs(run.values, 0, count);
            }
            record += count;
        }
    }

    private int findTexts(Run run, int from, int to) {
        for (int record = from; record < to; record++) {
            long span = run.span(record, slot);
            if (Span.kind(span) != Span.STRING) {
                return record - from;
            }
            run.values[record - from] = Slices.of(Span.start(span) + 1, Span.length(span) - 2);
        }
        return to - from;
    }

    private int readIntegers(Run run, int from, int to) {
        byte[] text = run.text();
        for (int record = from; record < to; record++) {
            long value = PlainValues.integerOf(text, run.span(record, slot), greatest);
            if (value == PlainValues.NO_INTEGER) {
                return record - from;
            }
            run.values[record - from] = value;
        }
        return to - from;
    }
}
