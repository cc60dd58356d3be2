package io.frazil.functions.format;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Ascii;

/** How a keyword was spelled, and so how the word that it stands for is. */
enum Casing {
    UPPER,
    LOWER,
    CAPITALIZED;

    /** Appends a word that is given in upper case. */
    void append(String word, Bytes out) {
        for (int i = 0; i < word.length(); i++) {
            char letter = word.charAt(i);
            out.appendByte(this == UPPER || (this == CAPITALIZED && i == 0) ? letter : Ascii.lower(letter));
        }
    }

    /** Whether {@code text} has an upper-case {@code keyword}, in this casing, at {@code position}. */
    boolean spells(String keyword, String text, int position) {
        Bytes spelled = new Bytes();
        append(keyword, spelled);
        return text.startsWith(spelled.toString(), position);
    }
}
