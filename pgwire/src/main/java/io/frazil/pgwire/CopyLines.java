package io.frazil.pgwire;

import io.frazil.core.session.CopyFormat;
import java.util.Arrays;

/**
 * Finds the lines of COPY's text and CSV formats and the fields in them, in one pass and without copying. A line ends in
 * LF or CRLF, or in CR alone if the first one does.
 */
final class CopyLines {
    private static final int END = -1;

    private final CopyData data;
    private final boolean csv;
    private final int delimiter;
    private final int quote;
    private final int escape;
    private final boolean[] special = new boolean[256];

    /** Where each field ends, from the line's start. Fields beyond the room here are only counted. */
    private final int[] ends;

    /** Whether each field has a quote or a backslash in it. */
    private final boolean[] escaped;

    private int fields;
    private int offset;
    private int length;
    private long number;
    private int firstEnding;

    CopyLines(CopyData data, CopyFormat format, int width) {
        this.data = data;
        csv = format.kind() == CopyFormat.Kind.CSV;
        delimiter = format.delimiter();
        quote = csv ? format.quote() : '\\';
        escape = format.escape();
        ends = new int[width + 1];
        escaped = new boolean[width + 1];
        for (int character : new int[] {'\n', '\r', delimiter, quote}) {
            special[character] = true;
        }
    }

    /** Moves to the next line, or returns false at the end of the data or at its end marker. */
    boolean next() {
        number++;
        length = 0;
        if (!data.has(1) || skipEndMarker()) {
            return false;
        }
        fields = 0;
        Arrays.fill(escaped, false);
        for (int at = 0; ; at++) {
            at = nextSpecial(at);
            int found = data.peek(at);
            if (found == quote) {
                escaped[Math.min(fields, escaped.length - 1)] = true;
                at = csv ? closingQuote(at) : escapedCharacter(at);
                continue;
            }
            ends[Math.min(fields++, ends.length - 1)] = at;
            if (found != delimiter) {
                offset = data.skip(at + endingLength(at, found));
                length = at;
                return true;
            }
        }
    }

    /** The line's number, which counts line breaks inside quotes too. */
    long number() {
        return number;
    }

    /** Holds the line, until the next is asked for. */
    byte[] array() {
        return data.array();
    }

    int offset() {
        return offset;
    }

    /** The length without the line break, or 0 if the line could not be read to its end. */
    int length() {
        return length;
    }

    int fields() {
        return fields;
    }

    int start(int field) {
        return offset + (field == 0 ? 0 : ends[field - 1] + 1);
    }

    int end(int field) {
        return offset + ends[field];
    }

    boolean isEscaped(int field) {
        return escaped[field];
    }

    private int nextSpecial(int from) {
        int at = from;
        while (data.has(at + 1)) {
            byte[] bytes = data.array();
            int index = data.start() + at;
            int end = data.end();
            while (index < end && !special[bytes[index] & 0xff]) {
                index++;
            }
            at = index - data.start();
            if (index < end) {
                break;
            }
        }
        return at;
    }

    private int closingQuote(int opening) {
        long firstLine = number;
        for (int at = opening + 1; ; at++) {
            int found = data.peek(at);
            if (found == escape && (data.peek(at + 1) == escape || data.peek(at + 1) == quote)) {
                at++;
            } else if (found == quote) {
                return at;
            } else if (found == (firstEnding == '\r' ? '\r' : '\n')) {
                number++;
            } else if (found == END) {
                throw CopyData.malformed("unterminated CSV quoted field")
                        .withDetail("The quote opens on line " + firstLine + ".");
            }
        }
    }

    private int escapedCharacter(int backslash) {
        int found = data.peek(backslash + 1);
        if (found == '.') {
            throw CopyData.malformed("end-of-copy marker corrupt");
        }
        return found == END ? backslash : backslash + 1;
    }

    private int endingLength(int at, int found) {
        if (found == END) {
            return 0;
        }
        boolean isPair = found == '\r' && data.peek(at + 1) == '\n';
        int ending = isPair ? '\n' : found;
        if (firstEnding == 0) {
            firstEnding = ending;
        } else if (ending != firstEnding) {
            String name = ending == '\r' ? "carriage return" : "newline";
            throw CopyData.malformed((csv ? "unquoted " : "literal ") + name + " found in data")
                    .withHint("Use " + (csv ? "quoted CSV field" : ending == '\r' ? "\"\\r\"" : "\"\\n\"")
                            + " to represent " + name + ".");
        }
        return isPair ? 2 : 1;
    }

    private boolean skipEndMarker() {
        if (data.peek(0) != '\\' || data.peek(1) != '.') {
            return false;
        }
        int after = data.peek(2);
        if (after != '\n' && after != '\r' && after != END) {
            return false;
        }
        data.skip(2);
        return true;
    }
}
