package io.frazil.functions.regex;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Utf8;
import io.frazil.functions.Effort;
import io.frazil.functions.QueryFacts;
import java.util.Arrays;
import java.util.BitSet;

/** The text that a pattern is searching, and what has been found in it. Offsets count bytes. */
final class Subject {
    /** The start and the end of each group, or -1 for one that took no part. */
    private final int[] groups;

    private final BitSet[] lookMatches;
    private byte[] bytes = {};
    private int length;
    private Effort effort = new Effort(QueryFacts.NONE);

    Subject(RegexParser.Tree tree) {
        groups = new int[2 * (tree.groups() + 1)];
        Arrays.fill(groups, -1);
        lookMatches = new BitSet[tree.looks().size()];
        Arrays.setAll(lookMatches, number -> new BitSet());
    }

    void reset(Bytes text, Effort newEffort) {
        bytes = text.array();
        length = text.length();
        effort = newEffort;
    }

    byte[] bytes() {
        return bytes;
    }

    int length() {
        return length;
    }

    void spend(long steps) {
        effort.spend(steps);
    }

    int characterAt(int offset) {
        byte first = bytes[offset];
        if (first >= 0) {
            return first;
        }
        int width = Utf8.width(first);
        int character = first & (0x7f >> width);
        for (int at = offset + 1; at < offset + width; at++) {
            character = (character << 6) | (bytes[at] & 0x3f);
        }
        return character;
    }

    /** The offset of the character that ends at an offset. */
    int previous(int offset) {
        int at = offset - 1;
        while ((bytes[at] & 0xc0) == 0x80) {
            at--;
        }
        return at;
    }

    /** The offsets at which the pattern within a lookaround matches. */
    BitSet lookMatches(int number) {
        return lookMatches[number];
    }

    int startOf(int group) {
        return groups[2 * group];
    }

    int endOf(int group) {
        return groups[2 * group + 1];
    }

    void setGroup(int group, int start, int end) {
        groups[2 * group] = start;
        groups[2 * group + 1] = end;
    }

    /** Unsets the groups of a part of the pattern. */
    void clearGroups(Traits part) {
        for (int group = part.firstGroup(); group <= part.lastGroup(); group++) {
            setGroup(group, -1, -1);
        }
    }
}
