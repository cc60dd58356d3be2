package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.JsonbPrinter;
import io.frazil.core.value.JsonbWriter;
import io.frazil.core.value.StructReader;
import java.time.ZoneId;
import java.util.List;

/** Writes the values of one SQL type as JSON text. Unlike {@link JsonEncoder}, it keeps the order of a struct's fields. */
public final class TextJsonEncoder {
    private final SqlType type;
    private final JsonEncoder scalars;
    private final TextForm form;
    private final List<TextJsonEncoder> members;
    private final List<Bytes> names;
    private final ArrayReader elements;
    private final StructReader fields;
    private final JsonbWriter writer = new JsonbWriter();
    private final JsonbPrinter printer = new JsonbPrinter();
    private final Jsonb view = new Jsonb();
    private final Bytes scratch = new Bytes();
    private final Cell member = new Cell();

    public TextJsonEncoder(SqlType type, ZoneId zone) {
        this.type = type;
        scalars = new JsonEncoder(type, zone);
        form = TextForm.of(type, zone);
        members = type.fields().stream()
                .map(field -> new TextJsonEncoder(field.type(), zone))
                .toList();
        names = type.fields().stream().map(field -> Bytes.ofUtf8(field.name())).toList();
        elements = new ArrayReader(type.kind() == TypeKind.ARRAY ? type.element() : type);
        fields = new StructReader(type);
    }

    public boolean isComposite() {
        return type.kind() == TypeKind.ARRAY || type.kind() == TypeKind.STRUCT;
    }

    /** Appends a value, which may be null. */
    public void append(Cell value, Bytes out) {
        append(value, false, out);
    }

    /** Appends a value, with each of its own members on a line if {@code lines}. */
    public void append(Cell value, boolean lines, Bytes out) {
        if (value.isNull()) {
            out.appendUtf8("null");
        } else if (isComposite()) {
            appendMembers(value.bytes(), lines, out);
        } else if (isOwnText(value)) {
            form.format(value, out);
        } else {
            scalars.add(value, writer.reset());
            print(out);
        }
    }

    /** Appends a value that is not null as the key of a pair. */
    public void appendKey(Cell value, Bytes out) {
        scalars.addKey(value, writer.reset());
        print(out);
    }

    private boolean isOwnText(Cell value) {
        return switch (type.kind()) {
            case INT2, INT4, INT8, JSON, JSONB -> true;
            case FLOAT4, FLOAT8 -> Double.isFinite(value.getDouble());
            default -> false;
        };
    }

    private void appendMembers(Bytes composite, boolean lines, Bytes out) {
        boolean array = type.kind() == TypeKind.ARRAY;
        out.appendByte(array ? '[' : '{');
        elements.reset(composite);
        fields.reset(composite);
        for (int i = 0; array ? elements.hasNext() : i < members.size(); i++) {
            if (i > 0) {
                out.appendUtf8(lines ? ",\n " : ",");
            }
            if (array) {
                members.get(0).append(elements.next(member), out);
            } else {
                writer.reset().addString(names.get(i));
                print(out);
                members.get(i).append(fields.next(member), out.appendByte(':'));
            }
        }
        out.appendByte(array ? ']' : '}');
    }

    private void print(Bytes out) {
        writer.finish(scratch.clear());
        printer.print(view.reset(scratch), out);
    }
}
