package io.frazil.functions.text;

import io.frazil.core.bytes.Bytes;

/** Knuth, Morris and Pratt's search, which reads a text once however much it resembles what is sought. */
final class LinearSearch {
    private final byte[] sought;

    /** For each prefix, the length of the longest shorter one that it ends in. */
    private final int[] borders;

    LinearSearch(byte[] sought) {
        this.sought = sought;
        borders = new int[sought.length];
        for (int at = 1; at < sought.length; at++) {
            borders[at] = matchedAfter(borders[at - 1], sought[at]);
        }
    }

    /** The first offset, from {@code start} on, at which it occurs; or -1. */
    int indexIn(Bytes string, int start) {
        int matched = 0;
        for (int at = start; at < string.length(); at++) {
            matched = matchedAfter(matched, string.byteAt(at));
            if (matched == sought.length) {
                return at + 1 - matched;
            }
        }
        return -1;
    }

    private int matchedAfter(int before, byte next) {
        int matched = before;
        while (matched > 0 && sought[matched] != next) {
            matched = borders[matched - 1];
        }
        return sought[matched] == next ? matched + 1 : 0;
    }
}
