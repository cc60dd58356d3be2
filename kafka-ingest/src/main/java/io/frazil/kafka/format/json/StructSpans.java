package io.frazil.kafka.format.json;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import java.util.List;
import java.util.Objects;

/** Reads an object as a struct, by the rules for a record. One bad member makes the whole struct bad. */
final class StructSpans extends SpanReader {
    private static final int PLAIN_BYTES = 32 << 10;

    private final List<Field> fields;
    private final SpanReader[] members;
    private final Cell member = new Cell();
    /** Whether every member is a text or an integer. */
    private final boolean mayBePlain;

    /** Structs whose members are all plain, end to end, which are appended together. */
    private byte[] plain = {};

    private int[] plainEnds = {};

    StructSpans(int slot, Shape shape, List<Field> fields) {
        super(slot);
        this.fields = fields;
        members = shape.members().stream()
                .map(each -> Objects.requireNonNull(each.reader()))
                .toArray(SpanReader[]::new);
        mayBePlain = List.of(members).stream().allMatch(each -> each.isText || each.greatest >= 0);
    }

    @Override
    void convert(JsonScanner json, long[] spans, int base, Cell out) {
        if (Span.kind(spans[base + slot]) != Span.OBJECT) {
            throw JsonScanner.mismatch("an object");
        }
        Bytes struct = out.startBytes();
        for (int field = 0; field < members.length; field++) {
            String problem = members[field].read(json, spans, base, member);
            if (problem != null) {
                throw FieldValues.badMember(fields.get(field), problem);
            }
            RowForm.write(member, fields.get(field).type().isWord(), struct);
        }
    }

    @Override
    void append(JsonScanner json, long[] spans, int width, int count, Column out, Format.Gaps gaps) {
        if (mayBePlain && plainEnds.length < count) {
            plain = plain.length == 0 ? new byte[PLAIN_BYTES] : plain;
            plainEnds = new int[2 * count];
        }
        int record = 0;
        while (record < count) {
            int written = mayBePlain ? writePlain(json.syntax().text(), spans, width, record, count) : 0;
            if (written > 0) {
                out.appendJoined(plain, plainEnds, written);
                record += written;
            } else {
                appendOne(json, spans, width, record++, out, gaps);
            }
        }
    }

    /** Writes the structs from a record on, for as long as they are plain and there is room. Returns how many. */
    private int writePlain(byte[] text, long[] spans, int width, int first, int count) {
        int at = 0;
        int record = first;
        for (; record < count; record++) {
            long span = spans[record * width + slot];
            if (Span.kind(span) != Span.OBJECT
                    || Span.length(span) + members.length * RowForm.MOST_WORD_BYTES > plain.length - at) {
                break;
            }
            at = writeMembers(text, spans, record * width, at);
            if (at < 0) {
                break;
            }
            plainEnds[record - first] = at;
        }
        return record - first;
    }

    /** Returns where they end, or -1 if one is not plain. */
    private int writeMembers(byte[] text, long[] spans, int base, int from) {
        byte[] out = plain;
        int at = from;
        for (SpanReader each : members) {
            long span = spans[base + each.slot];
            if (Span.kind(span) == Span.STRING && each.isText) {
                at = RowForm.putBytes(text, Span.start(span) + 1, Span.length(span) - 2, out, at);
            } else if (isNull(text, span)) {
                out[at++] = RowForm.NULL;
            } else {
                long integer = PlainValues.integerOf(text, span, each.greatest);
                if (integer == PlainValues.NO_INTEGER) {
                    return -1;
                }
                at = RowForm.putWord(integer, out, at);
            }
        }
        return at;
    }
}
