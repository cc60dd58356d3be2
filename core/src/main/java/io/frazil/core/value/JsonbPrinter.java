package io.frazil.core.value;

import io.frazil.core.bytes.Bytes;

/** Writes {@link Jsonb} values as JSON text, spaced as PostgreSQL spaces it. Not thread-safe. */
public final class JsonbPrinter {
    private static final int INDENT = 4;

    private final JsonbViews views = new JsonbViews();
    private final Decimal number = new Decimal();

    /** Appends the value on one line. */
    public void print(Jsonb value, Bytes out) {
        print(value, 0, false, out);
    }

    /** Appends the value with a line for each element and pair. */
    public void printIndented(Jsonb value, Bytes out) {
        print(value, 0, true, out);
    }

    private void print(Jsonb value, int depth, boolean indented, Bytes out) {
        switch (value.kind()) {
            case NULL -> out.appendUtf8("null");
            case BOOLEAN -> out.appendUtf8(value.booleanValue() ? "true" : "false");
            case NUMBER -> value.number(number).format(out);
            case STRING -> printString(value, out);
            case ARRAY, OBJECT -> printContainer(value, depth, indented, out);
        }
    }

    private void printContainer(Jsonb container, int depth, boolean indented, Bytes out) {
        Jsonb child = views.at(depth);
        boolean object = container.isObject();
        out.appendByte(object ? '{' : '[');
        for (int i = 0; i < container.size(); i++) {
            if (i > 0) {
                out.appendByte(',');
            }
            if (indented) {
                newLine(depth + 1, out);
            } else if (i > 0) {
                out.appendByte(' ');
            }
            if (object) {
                printString(container.key(i, child), out);
                out.appendByte(':').appendByte(' ');
            }
            print(container.value(i, child), depth + 1, indented, out);
        }
        if (indented) {
            newLine(depth, out);
        }
        out.appendByte(object ? '}' : ']');
    }

    private static void newLine(int depth, Bytes out) {
        out.appendByte('\n');
        for (int i = 0; i < depth * INDENT; i++) {
            out.appendByte(' ');
        }
    }

    private static void printString(Jsonb string, Bytes out) {
        byte[] text = string.array();
        int end = string.stringOffset() + string.stringLength();
        out.appendByte('"');
        for (int at = string.stringOffset(); at < end; at++) {
            int next = text[at] & 0xff;
            if (next >= ' ' && next != '"' && next != '\\') {
                out.appendByte(next);
                continue;
            }
            int escape = "\"\\\b\f\n\r\t".indexOf(next);
            if (escape >= 0) {
                out.appendByte('\\').appendByte("\"\\bfnrt".charAt(escape));
            } else {
                out.appendUtf8("\\u00").appendByte('0' + (next >> 4)).appendByte(Character.forDigit(next & 0xf, 16));
            }
        }
        out.appendByte('"');
    }
}
