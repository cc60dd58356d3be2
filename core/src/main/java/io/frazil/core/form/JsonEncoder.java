package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.JsonbWriter;
import io.frazil.core.value.StructReader;
import java.time.ZoneId;
import java.util.List;

/** Turns the values of one SQL type into JSON. What has no JSON counterpart becomes a string. */
public final class JsonEncoder {
    private final SqlType type;
    private final TextForm form;
    private final TextForm jsonb;
    private final List<JsonEncoder> members;
    private final List<Bytes> names;
    private final ArrayReader elements;
    private final StructReader fields;
    private final Cell member = new Cell();
    private final Bytes text = new Bytes();
    private final Decimal number = new Decimal();
    private final Jsonb view = new Jsonb();

    public JsonEncoder(SqlType type, ZoneId zone) {
        this.type = type;
        form = TextForm.of(type, zone);
        jsonb = TextForm.of(SqlType.JSONB, zone);
        members = type.fields().stream()
                .map(field -> new JsonEncoder(field.type(), zone))
                .toList();
        names = type.fields().stream().map(field -> Bytes.ofUtf8(field.name())).toList();
        elements = new ArrayReader(type.kind() == TypeKind.ARRAY ? type.element() : type);
        fields = new StructReader(type);
    }

    /** Adds a value, which may be null. */
    public void add(Cell value, JsonbWriter writer) {
        if (value.isNull()) {
            writer.addNull();
            return;
        }
        switch (type.kind()) {
            case BOOLEAN -> writer.addBoolean(value.getBoolean());
            case INT2, INT4, INT8 -> writer.addNumber(value.getLong());
            case NUMERIC -> addNumber(number.read(value.bytes()), writer);
            case FLOAT4, FLOAT8 -> {
                form.format(value, text.clear());
                addNumber(number.parse(text.array(), 0, text.length()), writer);
            }
            case JSONB -> writer.add(view.reset(value.bytes()));
            case JSON -> {
                jsonb.parse(value.bytes().array(), 0, value.bytes().length(), member);
                writer.add(view.reset(member.bytes()));
            }
            case ARRAY -> addArray(value.bytes(), writer);
            case STRUCT -> addStruct(value.bytes(), writer);
            default -> writer.addString(textOf(value));
        }
    }

    /** Adds a value that is not null as the key of a pair. */
    public void addKey(Cell value, JsonbWriter writer) {
        switch (type.kind()) {
            case JSON, JSONB, ARRAY, STRUCT ->
                throw new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE, "key value must be scalar, not array, composite, or json");
            case BOOLEAN -> writer.addString(text.clear().appendUtf8(Boolean.toString(value.getBoolean())));
            default -> writer.addString(textOf(value));
        }
    }

    private void addNumber(Decimal value, JsonbWriter writer) {
        if (value.isFinite()) {
            writer.addNumber(value);
        } else {
            value.format(text.clear());
            writer.addString(text);
        }
    }

    private void addArray(Bytes array, JsonbWriter writer) {
        writer.startArray();
        for (elements.reset(array); elements.hasNext(); ) {
            members.get(0).add(elements.next(member), writer);
        }
        writer.end();
    }

    private void addStruct(Bytes struct, JsonbWriter writer) {
        writer.startObject();
        fields.reset(struct);
        for (int i = 0; i < members.size(); i++) {
            members.get(i).add(fields.next(member), writer.addString(names.get(i)));
        }
        writer.end();
    }

    private Bytes textOf(Cell value) {
        form.format(value, text.clear());
        if (type.kind().isTimestamp()) {
            makeIso();
        }
        return text;
    }

    /** In JSON a timestamp has a T after the date, and minutes in every offset. */
    private void makeIso() {
        int space = 0;
        while (space < text.length() && text.byteAt(space) != ' ') {
            space++;
        }
        if (space == text.length()) {
            return;
        }
        text.array()[space] = 'T';
        boolean beforeChrist = text.byteAt(text.length() - 1) == 'C';
        int end = text.length() - (beforeChrist ? " BC".length() : 0);
        if (text.byteAt(end - 3) == '+' || text.byteAt(end - 3) == '-') {
            text.truncate(end);
            text.appendUtf8(beforeChrist ? ":00 BC" : ":00");
        }
    }
}
