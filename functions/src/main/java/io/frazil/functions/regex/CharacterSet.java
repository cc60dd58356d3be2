package io.frazil.functions.regex;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** An immutable set of code points. */
final class CharacterSet {
    /** One more than the last code point. */
    static final int END = Character.MAX_CODE_POINT + 1;

    static final CharacterSet ALL = range(0, Character.MAX_CODE_POINT);
    static final CharacterSet NEWLINE = of('\n');

    /** In ascending order, the first member of each range and the first code point after it. */
    private final int[] bounds;

    private final int hash;

    private CharacterSet(int[] bounds) {
        this.bounds = bounds;
        hash = Arrays.hashCode(bounds);
    }

    static CharacterSet of(int character) {
        return range(character, character);
    }

    static CharacterSet range(int first, int last) {
        return new CharacterSet(new int[] {first, last + 1});
    }

    /** Tests every code point, which takes some milliseconds. */
    static CharacterSet where(IntPredicate isMember) {
        IntStream.Builder bounds = IntStream.builder();
        boolean inside = false;
        for (int character = 0; character <= END; character++) {
            if (inside != (character < END && isMember.test(character))) {
                inside = !inside;
                bounds.add(character);
            }
        }
        return new CharacterSet(bounds.build().toArray());
    }

    static CharacterSet union(Collection<CharacterSet> sets) {
        long[] ranges = new long[sets.stream().mapToInt(CharacterSet::ranges).sum()];
        int count = 0;
        for (CharacterSet set : sets) {
            for (int range = 0; range < set.ranges(); range++) {
                ranges[count++] = ((long) set.start(range) << Integer.SIZE) | set.end(range);
            }
        }
        Arrays.sort(ranges);
        int[] bounds = new int[2 * count];
        int length = 0;
        for (long range : ranges) {
            int start = (int) (range >> Integer.SIZE);
            if (length == 0 || start > bounds[length - 1]) {
                bounds[length] = start;
                length += 2;
            }
            bounds[length - 1] = Math.max(bounds[length - 1], (int) range);
        }
        return new CharacterSet(Arrays.copyOf(bounds, length));
    }

    CharacterSet complement() {
        IntStream.Builder gaps = IntStream.builder();
        for (int range = 0; range <= ranges(); range++) {
            int start = range == 0 ? 0 : end(range - 1);
            int end = range == ranges() ? END : start(range);
            if (start < end) {
                gaps.add(start).add(end);
            }
        }
        return new CharacterSet(gaps.build().toArray());
    }

    CharacterSet without(CharacterSet other) {
        return union(List.of(complement(), other)).complement();
    }

    boolean contains(int character) {
        int found = Arrays.binarySearch(bounds, character);
        int boundsUpToIt = found >= 0 ? found + 1 : -found - 1;
        return boundsUpToIt % 2 == 1;
    }

    int ranges() {
        return bounds.length / 2;
    }

    int start(int range) {
        return bounds[2 * range];
    }

    /** The first code point after a range. */
    int end(int range) {
        return bounds[2 * range + 1];
    }

    /** The first member, or 0 if there is none. */
    int lowest() {
        return bounds.length == 0 ? 0 : bounds[0];
    }

    /** The last member, or 0 if there is none. */
    int highest() {
        return bounds.length == 0 ? 0 : bounds[bounds.length - 1] - 1;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof CharacterSet set && Arrays.equals(bounds, set.bounds);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
