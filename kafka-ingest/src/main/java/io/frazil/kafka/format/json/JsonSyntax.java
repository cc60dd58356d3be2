package io.frazil.kafka.format.json;

import io.frazil.core.error.SqlException;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.Malformed;

/**
 * Checks parts of one record, strictly by RFC 8259. Each method takes the position of a part and returns the position
 * after it, or throws {@link Malformed} at the first byte that is wrong.
 */
final class JsonSyntax {
    private static final int MAX_DEPTH = Jsonb.MAX_DEPTH;

    private byte[] text = {};
    private int start;
    private int end;

    void pointAt(byte[] record, int offset, int length) {
        // A store of a reference costs the collector's barrier, and this one seldom changes.
        if (text != record) {
            text = record;
        }
        start = offset;
        end = offset + length;
    }

    byte[] text() {
        return text;
    }

    int end() {
        return end;
    }

    static void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new Malformed("is nested more than " + MAX_DEPTH + " levels deep");
        }
    }

    int endOfSpace(int from) {
        int at = from;
        while (at < end && (text[at] == ' ' || text[at] == '\n' || text[at] == '\r' || text[at] == '\t')) {
            at++;
        }
        return at;
    }

    /** The end of white space after which something has to follow. */
    int token(int from) {
        return from < end && text[from] > ' ' ? from : tokenAfterSpace(from);
    }

    /** Takes a value that is inside {@code depth} objects and arrays. */
    int endOfValue(int from, int depth) {
        int at = token(from);
        return switch (text[at]) {
            case '"' -> endOfString(at);
            case '{' -> endOfItems(at, '}', depth + 1);
            case '[' -> endOfItems(at, ']', depth + 1);
            case 't' -> endOfWord(at, "true");
            case 'f' -> endOfWord(at, "false");
            case 'n' -> endOfWord(at, "null");
            default -> endOfNumber(at);
        };
    }

    /** Takes a member's name, from its {@link #token} on. */
    int endOfName(int at) {
        if (text[at] != '"') {
            throw unexpected(at, "a name in double quotes");
        }
        return endOfString(at);
    }

    int endOfColon(int from) {
        int at = token(from);
        if (text[at] != ':') {
            throw unexpected(at, "':'");
        }
        return at + 1;
    }

    /** Takes what follows an item: a comma, or else the closing bracket. */
    int endOfSeparator(int from, char closing) {
        int at = token(from);
        if (text[at] != ',' && text[at] != closing) {
            throw unexpected(at, "',' or '" + closing + "'");
        }
        return at + 1;
    }

    int endOfString(int quote) {
        int stop = PlainValues.endOfText(text, quote + 1, end);
        return is(stop, '"') ? stop + 1 : endOfRestOfString(stop);
    }

    int endOfWord(int from, String word) {
        for (int i = 0; i < word.length(); i++) {
            if (!is(from + i, word.charAt(i))) {
                throw unexpected(from + i, "the rest of " + word);
            }
        }
        return from + word.length();
    }

    private int tokenAfterSpace(int from) {
        int at = endOfSpace(from);
        if (at == end) {
            throw unexpected(at, "more");
        }
        return at;
    }

    private int endOfItems(int opening, char closing, int depth) {
        checkDepth(depth);
        int at = token(opening + 1);
        if (text[at] == closing) {
            return at + 1;
        }
        do {
            int value = closing == '}' ? endOfColon(endOfName(token(at))) : at;
            at = endOfSeparator(endOfValue(value, depth), closing);
        } while (text[at - 1] == ',');
        return at;
    }

    /** Takes a string from the end of some of its plain text on. */
    int endOfRestOfString(int from) {
        int at = from;
        for (; !is(at, '"'); at = PlainValues.endOfText(text, at, end)) {
            if (at < end && text[at] < 0) {
                at = endOfTextBeyondAscii(at);
            } else if (is(at, '\\')) {
                int length = Escapes.length(text, ++at, end);
                if (length == 0) {
                    throw unexpected(at, "an escape");
                }
                at += length;
            } else {
                throw unexpected(at, "a character that may be in a string");
            }
        }
        return at + 1;
    }

    private int endOfTextBeyondAscii(int from) {
        int at = from;
        while (at < end && text[at] < 0) {
            at++;
        }
        try {
            Utf8.validate(text, from, at - from);
        } catch (SqlException e) {
            throw new Malformed("is not UTF-8 text");
        }
        return at;
    }

    private int endOfNumber(int from) {
        int at = is(from, '-') ? from + 1 : from;
        at = is(at, '0') ? at + 1 : endOfDigits(at, at > from ? "a digit" : "a value");
        if (is(at, '.')) {
            at = endOfDigits(at + 1, "a digit");
        }
        if (is(at, 'e') || is(at, 'E')) {
            at = endOfDigits(is(at + 1, '+') || is(at + 1, '-') ? at + 2 : at + 1, "a digit");
        }
        return at;
    }

    private int endOfDigits(int from, String expected) {
        int at = Ascii.skipDigits(text, from, end);
        if (at == from) {
            throw unexpected(at, expected);
        }
        return at;
    }

    private boolean is(int at, char wanted) {
        return at < end && text[at] == wanted;
    }

    private Malformed unexpected(int at, String expected) {
        if (at == end) {
            return new Malformed("is not valid JSON: it ends too soon");
        }
        String found = text[at] > ' ' ? "'" + (char) text[at] + "'" : String.format("0x%02x", text[at]);
        return new Malformed("is not valid JSON: byte " + (at - start + 1) + " is " + found + ", where " + expected
                + " is expected");
    }
}
