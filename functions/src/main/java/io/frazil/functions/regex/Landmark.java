package io.frazil.functions.regex;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Utf8;
import java.util.Arrays;
import java.util.List;

/**
 * Text that every match of a pattern contains. Looking for it costs far less than running the pattern, which then has to
 * run only from just before it, and not at all if it is absent.
 */
final class Landmark {
    private static final Landmark NONE = new Landmark(new Bytes(0), 0);

    /** Bounds the work at each place in a text. */
    private static final int MOST_COMPARED = 16;

    private static final long EVERY_BYTE = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;

    private final byte[] text;
    private final long lead;

    /** No match has more than {@code lead} bytes before this text. */
    private Landmark(Bytes text, long lead) {
        this.text = Arrays.copyOf(text.array(), Math.min(text.length(), MOST_COMPARED));
        this.lead = lead;
    }

    static Landmark of(Node node) {
        if (node instanceof Node.Sequence sequence) {
            return inSequence(sequence.parts());
        } else if (node instanceof Node.Group group) {
            return of(group.body());
        } else if (node instanceof Node.Repeat repeat && repeat.least() > 0) {
            return of(repeat.body());
        }
        return NONE;
    }

    /** The longest run of literals, or the longest landmark of a part. */
    private static Landmark inSequence(List<Node> parts) {
        Landmark best = NONE;
        Bytes run = new Bytes();
        long before = 0;
        for (Node part : parts) {
            if (part instanceof Node.OneOf one
                    && one.set().lowest() == one.set().highest()) {
                Utf8.append(one.set().lowest(), run);
            } else {
                best = best.orLonger(new Landmark(run, before - run.length())).orLonger(of(part).after(before));
                run.clear();
            }
            before += Extent.of(part).most();
        }
        return best.orLonger(new Landmark(run, before - run.length()));
    }

    /** An offset from {@code from} on before which no match starts, or -1 if there is no match. It may be within a character. */
    int earliestStart(byte[] subject, int from, int end) {
        if (text.length == 0) {
            return from;
        }
        int found = find(subject, from, end);
        return found < 0 ? -1 : (int) Math.max(from, found - lead);
    }

    /** Looks for the first and the last byte at eight places at a time. */
    private int find(byte[] subject, int from, int end) {
        int last = text.length - 1;
        long firsts = (text[0] & 0xff) * EVERY_BYTE;
        long lasts = (text[last] & 0xff) * EVERY_BYTE;
        int at = from;
        for (; at + last + Long.BYTES <= end; at += Long.BYTES) {
            long differences = (Bytes.longAt(subject, at) ^ firsts) | (Bytes.longAt(subject, at + last) ^ lasts);
            long zeros = ~(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
            for (; zeros != 0; zeros ^= Long.highestOneBit(zeros)) {
                int candidate = at + Long.numberOfLeadingZeros(zeros) / Byte.SIZE;
                if (isAt(subject, candidate)) {
                    return candidate;
                }
            }
        }
        for (; at + last < end; at++) {
            if (subject[at] == text[0] && isAt(subject, at)) {
                return at;
            }
        }
        return -1;
    }

    private boolean isAt(byte[] subject, int at) {
        return Arrays.equals(subject, at, at + text.length, text, 0, text.length);
    }

    private Landmark after(long bytes) {
        return new Landmark(Bytes.copyOf(text), lead + bytes);
    }

    private Landmark orLonger(Landmark other) {
        return other.text.length > text.length ? other : this;
    }
}
