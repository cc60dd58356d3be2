package io.frazil.functions.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The bytes that can come next where a match starts. None is within a character. */
final class FirstBytes {
    private static final int ASCII = 0x80;
    private static final int FIRST_LEADING_BYTE = 0xc0;

    private final boolean[] possible = new boolean[256];

    FirstBytes(Program forward, Program.Span span) {
        List<CharacterSet> sets = new ArrayList<>();
        if (forward.collectFirstSets(span, constraint -> true, sets)) {
            sets = List.of(CharacterSet.ALL);
        }
        for (CharacterSet set : sets) {
            for (int range = 0; range < set.ranges() && set.start(range) < ASCII; range++) {
                Arrays.fill(possible, set.start(range), Math.min(ASCII, set.end(range)), true);
            }
            if (set.highest() >= ASCII) {
                Arrays.fill(possible, FIRST_LEADING_BYTE, possible.length, true);
            }
        }
    }

    /** The first offset from {@code from} on that has such a byte, or else {@code end}. */
    int skip(byte[] text, int from, int end) {
        int at = from;
        while (at < end && !possible[text[at] & 0xff]) {
            at++;
        }
        return at;
    }
}
