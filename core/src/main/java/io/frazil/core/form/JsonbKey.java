package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.JsonbViews;

/**
 * The key of a {@code jsonb}: 2 plus the tag of its kind, then a string's UTF-8 and 0, a number's key, a boolean's 0 or
 * 1, or a container's size as an integer key and the keys of its children. An empty array that is the whole value is
 * the byte 1, because PostgreSQL sorts it before everything.
 */
final class JsonbKey implements KeyEncoder.Ascending {
    private final JsonbViews views = new JsonbViews();
    private final Decimal number = new Decimal();

    @Override
    public void write(Cell value, Bytes out) {
        Jsonb root = views.at(0).reset(value.bytes());
        if (root.isArray() && root.size() == 0) {
            out.appendByte(KeyEncoder.PRESENT);
        } else {
            write(root, 1, out);
        }
    }

    private void write(Jsonb value, int depth, Bytes out) {
        out.appendByte(2 + value.kind().tag());
        switch (value.kind()) {
            case NULL -> {}
            case STRING -> value.appendString(out).appendByte(KeyEncoder.END);
            case NUMBER -> DecimalKey.write(value.number(number), out);
            case BOOLEAN -> out.appendByte(value.booleanValue() ? 1 : 0);
            case ARRAY, OBJECT -> {
                KeyEncoder.writeInteger(value.size(), out);
                Jsonb child = views.at(depth);
                for (int i = 0; i < value.size(); i++) {
                    if (value.isObject()) {
                        write(value.key(i, child), depth + 1, out);
                    }
                    write(value.value(i, child), depth + 1, out);
                }
            }
        }
    }
}
