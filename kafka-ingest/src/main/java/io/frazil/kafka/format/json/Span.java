package io.frazil.kafka.format.json;

/** Where the JSON of a value is in a record's array, and what is known of it, packed into a {@code long}. */
final class Span {
    /** The span of a member that its object lacks. */
    static final long ABSENT = 0;

    /** A well-formed value of which no more is known. */
    static final int ANY = 0;
    /** A string or an integer that is {@linkplain PlainValues plain}. */
    static final int STRING = 1;

    static final int INTEGER = 2;
    /** An object whose members have spans too. */
    static final int OBJECT = 3;

    /** Added to a kind if the member has its field's name in the same letter case. */
    static final int EXACT = 4;

    private static final int KIND_MASK = 3;
    private static final int FLAG_BITS = 3;

    private Span() {}

    static long of(int start, int end, int flags) {
        return ((long) start << Integer.SIZE) + ((long) (end - start) << FLAG_BITS) + flags;
    }

    /** Takes the span of an object whose end was not yet known. */
    static long endingAt(long empty, int end) {
        return empty + ((long) (end - start(empty)) << FLAG_BITS);
    }

    static int start(long span) {
        return (int) (span >>> Integer.SIZE);
    }

    static int length(long span) {
        return (int) span >>> FLAG_BITS;
    }

    static int kind(long span) {
        return (int) span & KIND_MASK;
    }

    static boolean isExact(long span) {
        return (span & EXACT) != 0;
    }
}
