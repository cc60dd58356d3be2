package io.frazil.kafka.format.json;

import static io.frazil.kafka.format.json.PlainValues.MARGIN;
import static io.frazil.kafka.format.json.PlainValues.wordAt;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that have stood before a value in an object, such as {@code , "price": }, or else after its last. A lead knows
 * what it means, and which two leads have followed it last. Most are recognized by comparing three words.
 */
final class Lead {
    final int length;
    /** Those of the object that goes on after it; or null if it ends the outermost. */
    final @Nullable Leads context;
    /** Where the span goes of the value that follows it, or of the object that it ends. */
    final int slot;

    final boolean isEnd;
    /** {@link Span#EXACT}, or 0 if the name is its field's only but for letter case. */
    final int exactness;
    /** Those of the value, if it is an object whose members are declared. */
    final @Nullable Leads inner;

    @Nullable
    Lead successor;

    @Nullable
    Lead alternative;

    private final byte[] bytes;
    private final long first;
    private final long second;
    private final long third;
    private final long firstMask;
    private final long secondMask;
    private final long thirdMask;

    private Lead(String text, @Nullable Leads context, int slot, boolean isEnd, int exactness, @Nullable Leads inner) {
        this.context = context;
        this.slot = slot;
        this.isEnd = isEnd;
        this.exactness = exactness;
        this.inner = inner;
        bytes = text.getBytes(UTF_8);
        length = bytes.length;
        byte[] head = Arrays.copyOf(bytes, MARGIN);
        first = wordAt(head, 0);
        second = wordAt(head, Long.BYTES);
        third = wordAt(head, 2 * Long.BYTES);
        // Under masks of zeros, a lead that is too long is never recognized.
        Arrays.fill(head, (byte) 0);
        Arrays.fill(head, 0, length > MARGIN ? 0 : length, (byte) -1);
        firstMask = wordAt(head, 0);
        secondMask = wordAt(head, Long.BYTES);
        thirdMask = wordAt(head, 2 * Long.BYTES);
    }

    static Lead toMember(String text, Leads context, int slot, boolean isExact, @Nullable Leads inner) {
        return new Lead(text, context, slot, false, isExact ? Span.EXACT : 0, inner);
    }

    static Lead toEnd(String text, @Nullable Leads outer, int slot) {
        return new Lead(text, outer, slot, true, 0, null);
    }

    boolean isAt(byte[] text, int at, int end) {
        return length <= end - at && Arrays.equals(bytes, 0, length, text, at, at + length);
    }

    /** Whether it is short, and at a position that is not after the {@linkplain PlainValues#limitOf limit}. */
    boolean isShortAndAt(byte[] text, int at) {
        return (((wordAt(text, at) & firstMask) ^ first)
                        | ((wordAt(text, at + Long.BYTES) & secondMask) ^ second)
                        | ((wordAt(text, at + 2 * Long.BYTES) & thirdMask) ^ third))
                == 0;
    }
}
