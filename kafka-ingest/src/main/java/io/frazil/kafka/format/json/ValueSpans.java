package io.frazil.kafka.format.json;

import io.frazil.core.batch.Column;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.Format;

/** Reads a field of any type but a struct. Plain values of the commonest types are not scanned a second time. */
final class ValueSpans extends SpanReader {
    private final ValueReader reader;

    ValueSpans(int slot, ValueReader reader) {
        super(slot, reader instanceof TextReader, reader instanceof IntegerReader integers ? integers.greatest() : -1);
        this.reader = reader;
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

    @Override
    void append(JsonScanner json, long[] spans, int width, int count, Column out, Format.Gaps gaps) {
        if (isText) {
            appendTexts(json, spans, width, count, out, gaps);
        } else if (greatest >= 0) {
            appendIntegers(json, spans, width, count, out, gaps);
        } else {
            super.append(json, spans, width, count, out, gaps);
        }
    }

    private void appendTexts(JsonScanner json, long[] spans, int width, int count, Column out, Format.Gaps gaps) {
        byte[] text = json.syntax().text();
        for (int record = 0; record < count; record++) {
            long span = spans[record * width + slot];
            if (Span.kind(span) == Span.STRING) {
                out.appendBytes(text, Span.start(span) + 1, Span.length(span) - 2);
            } else {
                appendOne(json, spans, width, record, out, gaps);
            }
        }
    }

    private void appendIntegers(JsonScanner json, long[] spans, int width, int count, Column out, Format.Gaps gaps) {
        byte[] text = json.syntax().text();
        for (int record = 0; record < count; record++) {
            long value = PlainValues.integerOf(text, spans[record * width + slot], greatest);
            if (value == PlainValues.NO_INTEGER) {
                appendOne(json, spans, width, record, out, gaps);
            } else {
                out.appendLong(value);
            }
        }
    }
}
