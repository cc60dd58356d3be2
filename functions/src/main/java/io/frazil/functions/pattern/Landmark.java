package io.frazil.functions.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.bytes.Bytes;
import java.util.Arrays;

/**
 * Text that every match of a pattern contains. Looking for it costs far less than running the pattern, which then has to
 * run only from just before it, and not at all if it is absent.
 */
final class Landmark {
    /** The lead of a landmark that may be any distance into a match. */
    static final long UNBOUNDED = Integer.MAX_VALUE;

    /** For a pattern of which nothing is known. */
    static final Landmark NONE = new Landmark("", 0);

    /** Bounds the work at each place in a text. */
    private static final int MOST_COMPARED = 16;

    private final byte[] text;
    private final long lead;

    /** No match has more than {@code lead} characters before this text. */
    Landmark(String text, long lead) {
        this(text.getBytes(UTF_8), lead);
    }

    private Landmark(byte[] text, long lead) {
        this.text = Arrays.copyOf(text, Math.min(text.length, MOST_COMPARED));
        this.lead = lead;
    }

    /** This landmark in a pattern that has up to so many more characters in front. */
    Landmark after(long characters) {
        return new Landmark(text, lead + characters);
    }

    Landmark orLonger(Landmark other) {
        return other.text.length > text.length ? other : this;
    }

    /** The first place from {@code from} on at which a match can start, or -1 if there is none. */
    int earliestStart(Bytes subject, int from) {
        if (text.length == 0) {
            return from;
        }
        byte[] bytes = subject.array();
        for (int at = from; at <= subject.length() - text.length; at++) {
            if (bytes[at] == text[0] && Arrays.equals(bytes, at, at + text.length, text, 0, text.length)) {
                return lead >= at - from ? from : back(bytes, at, from);
            }
        }
        return -1;
    }

    private int back(byte[] bytes, int found, int from) {
        int at = found;
        for (long characters = 0; characters < lead && at > from; ) {
            characters += (bytes[--at] & 0xc0) == 0x80 ? 0 : 1;
        }
        return at;
    }
}
