package io.frazil.functions.json;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Jsonb;
import java.time.ZoneOffset;

/** A cursor over a value of type {@code json}, which is text that is known to be valid. It serves one thread. */
final class TextJson {
    private final TextForm parser = TextForm.of(SqlType.JSONB, ZoneOffset.UTC);
    private final Cell parsed = new Cell();
    private final Jsonb string = new Jsonb();
    private final Bytes key = new Bytes();
    private Bytes text = key;

    /** The bounds of the current value, and of the child that {@link #nextChild} found last. */
    private int start;

    private int end;
    private int keyStart;
    private int childStart;
    private int childEnd;

    TextJson reset(Bytes json) {
        text = json;
        childStart = skipSpaces(0);
        childEnd = endOf(childStart);
        return enter();
    }

    /** Makes the child that another cursor is at the current value. */
    TextJson resetToChildOf(TextJson parent) {
        text = parent.text;
        childStart = parent.childStart;
        childEnd = parent.childEnd;
        return enter();
    }

    boolean isObject() {
        return text.byteAt(start) == '{';
    }

    boolean isArray() {
        return text.byteAt(start) == '[';
    }

    String typeName() {
        return switch (text.byteAt(start)) {
            case '{' -> "object";
            case '[' -> "array";
            case '"' -> "string";
            case 't', 'f' -> "boolean";
            case 'n' -> "null";
            default -> "number";
        };
    }

    /** Moves to the next element or pair of an array or object, if there is one. */
    boolean nextChild() {
        int next = skipSpaces(skipSpaces(childEnd) + 1);
        if (next >= end - 1) {
            return false;
        }
        keyStart = next;
        childStart = isObject() ? skipSpaces(skipSpaces(endOf(next)) + 1) : next;
        childEnd = endOf(childStart);
        return true;
    }

    /** The key of the pair that the cursor is at. */
    Bytes key() {
        unescape(keyStart, endOf(keyStart), key.clear());
        return key;
    }

    int size() {
        int size = 0;
        for (; nextChild(); size++) {}
        childEnd = start;
        return size;
    }

    /** Moves into the value of a key, or of the last of several equal ones. */
    boolean enterKey(Bytes wanted) {
        int found = -1;
        while (isObject() && nextChild()) {
            found = key().contentEquals(wanted) ? childStart : found;
        }
        if (found >= 0) {
            childStart = found;
            childEnd = endOf(found);
            enter();
        }
        return found >= 0;
    }

    /** Moves into an element, counting from 0 or, if {@code index} is negative, from the end. */
    boolean enterElement(long index) {
        if (!isArray()) {
            return false;
        }
        for (long left = index < 0 ? size() + index : index; left >= 0 && nextChild(); left--) {
            if (left == 0) {
                enter();
                return true;
            }
        }
        return false;
    }

    /** Gives the current value as it was written or, {@code asText}, without the quotes of a string. */
    void give(boolean asText, Cell out) {
        if (asText && text.byteAt(start) == 'n') {
            out.setNull();
        } else if (asText && text.byteAt(start) == '"') {
            unescape(start, end, out.startBytes());
        } else {
            out.startBytes().append(text.array(), start, end - start);
        }
    }

    private TextJson enter() {
        start = childStart;
        end = childEnd;
        childEnd = start;
        return this;
    }

    private void unescape(int from, int to, Bytes out) {
        for (int at = from; at < to; at++) {
            if (text.byteAt(at) == '\\') {
                parser.parse(text.array(), from, to - from, parsed);
                string.reset(parsed.bytes()).appendString(out);
                return;
            }
        }
        out.append(text.array(), from + 1, to - from - 2);
    }

    private int skipSpaces(int from) {
        return Ascii.skipSpaces(text.array(), from, text.length());
    }

    /** Where the value that starts at {@code from} ends. */
    private int endOf(int from) {
        int depth = 0;
        int at = from;
        for (; at < text.length(); at++) {
            byte next = text.byteAt(at);
            if (next == '"') {
                for (at++; text.byteAt(at) != '"'; at++) {
                    at += text.byteAt(at) == '\\' ? 1 : 0;
                }
            } else if (next == '{' || next == '[') {
                depth++;
            } else if (depth == 0 && (",:}]".indexOf(next) >= 0 || Ascii.isSpace(next))) {
                break;
            } else if (next == '}' || next == ']') {
                depth--;
            }
        }
        return at;
    }
}
