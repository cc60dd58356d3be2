package io.frazil.kafka.format.json;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.FieldValues;
import java.util.List;
import java.util.Objects;

/** Reads an object as a struct, by the rules for a record. One bad member makes the whole struct bad. */
final class StructSpans extends SpanReader {
    private final List<Field> fields;
    private final SpanReader[] members;
    private final Cell member = new Cell();

    StructSpans(int slot, Shape shape, SqlType type) {
        super(slot);
        fields = type.fields();
        members = shape.members().stream()
                .map(each -> Objects.requireNonNull(each.reader()))
                .toArray(SpanReader[]::new);
    }

    @Override
    void convert(JsonScanner json, long[] spans, int base, Cell out) {
        if (Span.kind(spans[base + slot]) != Span.OBJECT) {
            throw JsonScanner.mismatch("an object");
        }
        byte[] text = json.syntax().text();
        Bytes struct = out.startBytes();
        for (int field = 0; field < members.length; field++) {
            if (!(members[field] instanceof ValueSpans value
                    && writePlain(value, text, spans[base + value.slot], struct))) {
                writeAny(field, json, spans, base, struct);
            }
        }
    }

    private static boolean writePlain(ValueSpans value, byte[] text, long span, Bytes struct) {
        if (value.isText && Span.kind(span) == Span.STRING) {
            RowForm.write(text, Span.start(span) + 1, Span.length(span) - 2, struct);
            return true;
        }
        long integer = PlainValues.integerOf(text, span, value.greatest);
        if (integer != PlainValues.NO_INTEGER) {
            RowForm.writeWord(integer, struct);
        }
        return integer != PlainValues.NO_INTEGER;
    }

    private void writeAny(int field, JsonScanner json, long[] spans, int base, Bytes struct) {
        String problem = members[field].read(json, spans, base, member);
        if (problem != null) {
            throw FieldValues.badMember(fields.get(field), problem);
        }
        RowForm.write(member, fields.get(field).type().isWord(), struct);
    }
}
