package io.frazil.kafka.format.json;

import io.frazil.core.value.Cell;

/** Reads a scalar as its text. */
final class TextReader extends ScalarReader {
    @Override
    void parse(byte[] text, int start, int length, boolean isNumber, Cell out) {
        out.startBytes().append(text, start, length);
    }
}
