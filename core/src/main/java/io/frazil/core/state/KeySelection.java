package io.frazil.core.state;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some of the keys under which rows are stored.
 *
 * @param spans in ascending order, and apart from each other
 * @param wholeKeys whether each span holds just the one key that it starts at
 */
public record KeySelection(List<Span> spans, boolean descending, boolean wholeKeys) {
    public static final KeySelection ALL = new KeySelection(List.of(Span.startingWith(new byte[0])), false, false);

    public static KeySelection ofKey(byte[] key) {
        return new KeySelection(List.of(Span.startingWith(key)), false, true);
    }

    /** The span that is read after {@code earlier} others. */
    public Span span(int earlier) {
        return spans.get(descending ? spans.size() - 1 - earlier : earlier);
    }

    /** The keys from one, inclusive, up to another, or without one to the end. Nobody changes the arrays. */
    public static final class Span {
        private final byte[] from;
        private final byte @Nullable [] to;

        public Span(byte[] from, byte @Nullable [] to) {
            this.from = from;
            this.to = to;
        }

        public static Span startingWith(byte[] prefix) {
            for (int length = prefix.length; length > 0; length--) {
                if (prefix[length - 1] != (byte) 0xff) {
                    byte[] to = Arrays.copyOf(prefix, length);
                    to[length - 1]++;
                    return new Span(prefix, to);
                }
            }
            return new Span(prefix, null);
        }

        public byte[] from() {
            return from;
        }

        public byte @Nullable [] to() {
            return to;
        }
    }
}
