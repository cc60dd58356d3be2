package io.frazil.functions.pattern;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Utf8;

/** Converts between offsets in UTF-8 and in UTF-16, by walking from the last one that was asked for. */
final class TextOffsets {
    private static final int WIDTH_OF_A_PAIR = 4;

    private final Bytes text;
    private int bytes;
    private int chars;

    TextOffsets(Bytes text) {
        this.text = text;
    }

    int toChars(int offset) {
        while (bytes < offset) {
            advance();
        }
        while (bytes > offset) {
            retreat();
        }
        return chars;
    }

    int toBytes(int offset) {
        while (chars < offset) {
            advance();
        }
        while (chars > offset) {
            retreat();
        }
        return bytes;
    }

    private void advance() {
        int width = Utf8.width(text.byteAt(bytes));
        bytes += width;
        chars += width == WIDTH_OF_A_PAIR ? 2 : 1;
    }

    private void retreat() {
        int end = bytes;
        do {
            bytes--;
        } while ((text.byteAt(bytes) & 0xc0) == 0x80);
        chars -= end - bytes == WIDTH_OF_A_PAIR ? 2 : 1;
    }
}
