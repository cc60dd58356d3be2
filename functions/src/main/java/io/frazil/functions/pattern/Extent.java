package io.frazil.functions.pattern;

import java.util.List;

/**
 * What is known of the text that a part of a pattern matches.
 *
 * @param longest the most characters that it has, or {@link Landmark#UNBOUNDED}
 * @param literal the one character that it is; empty if it can be anything else
 */
record Extent(long longest, String literal, Landmark landmark) {
    static final Extent NOTHING = new Extent(0, "", Landmark.NONE);
    static final Extent ANY_CHARACTER = new Extent(1, "", Landmark.NONE);

    static Extent of(int character) {
        boolean isText = Character.isValidCodePoint(character) && Character.getType(character) != Character.SURROGATE;
        return isText ? new Extent(1, Character.toString(character), Landmark.NONE) : ANY_CHARACTER;
    }

    /** The landmark of a sequence is its longest run of literals, or else the longest landmark of a part. */
    static Extent inSequence(List<Extent> parts) {
        Landmark best = Landmark.NONE;
        StringBuilder run = new StringBuilder();
        long longest = 0;
        long runStart = 0;
        for (Extent part : parts) {
            if (part.literal.isEmpty()) {
                best = best.orLonger(new Landmark(run.toString(), runStart)).orLonger(part.landmark.after(longest));
                run.setLength(0);
                runStart = longest + part.longest;
            }
            run.append(part.literal);
            longest += part.longest;
        }
        return new Extent(
                Math.min(longest, Landmark.UNBOUNDED), "", best.orLonger(new Landmark(run.toString(), runStart)));
    }

    Extent or(Extent other) {
        return new Extent(Math.max(longest, other.longest), "", Landmark.NONE);
    }

    Extent repeated(long most) {
        return new Extent(Math.min(longest * most, Landmark.UNBOUNDED), "", Landmark.NONE);
    }
}
