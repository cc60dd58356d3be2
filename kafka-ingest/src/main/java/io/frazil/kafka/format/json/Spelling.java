package io.frazil.kafka.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The bytes of a member's name, with its quotes and the colon after it. Most are recognized by two comparisons. */
final class Spelling {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int HEAD_BYTES = 2 * Long.BYTES;

    private final byte[] bytes;
    private final long first;
    private final long second;
    private final long firstMask;
    private final long secondMask;

    Spelling(String quotedName) {
        bytes = (quotedName + ":").getBytes(UTF_8);
        byte[] head = Arrays.copyOf(bytes, HEAD_BYTES);
        first = wordAt(head, 0);
        second = wordAt(head, Long.BYTES);
        Arrays.fill(head, 0, Math.min(bytes.length, HEAD_BYTES), (byte) -1);
        firstMask = wordAt(head, 0);
        secondMask = wordAt(head, Long.BYTES);
    }

    /** Eight bytes, the first of them lowest. */
    static long wordAt(byte[] text, int at) {
        return (long) WORDS.get(text, at);
    }

    int length() {
        return bytes.length;
    }

    /** The text must have at least {@link #length} bytes from there on. */
    boolean isAt(byte[] text, int at) {
        if (bytes.length > HEAD_BYTES || at > text.length - HEAD_BYTES) {
            return Arrays.equals(bytes, 0, bytes.length, text, at, at + bytes.length);
        }
        return (wordAt(text, at) & firstMask) == first && (wordAt(text, at + Long.BYTES) & secondMask) == second;
    }
}
