package io.frazil.functions.pattern;

import com.google.re2j.Pattern;
import io.frazil.functions.Effort;

/**
 * A text that counts what a regular expression reads of it. One search reads a text once, but may be in every state of
 * its pattern at each character; and the searches for all matches may each read to the end.
 */
public final class MeteredText implements CharSequence {
    /** What reading a character costs even the smallest pattern. */
    private static final int LEAST_STEPS = 32;

    private final String text;
    private final long stepsForARead;
    private final Effort effort;

    public MeteredText(String text, Pattern pattern, Effort effort) {
        this.text = text;
        this.effort = effort;
        stepsForARead = stepsForARead(pattern);
    }

    /** Whether all the searches of a text of this length could take too many steps. */
    static boolean isNeeded(long length, Pattern pattern) {
        return length * length > Effort.LEAST_STEPS / stepsForARead(pattern);
    }

    static long stepsForARead(Pattern pattern) {
        return Math.max(LEAST_STEPS, pattern.programSize());
    }

    @Override
    public char charAt(int index) {
        effort.spend(stepsForARead);
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
