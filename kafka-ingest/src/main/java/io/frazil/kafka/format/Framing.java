package io.frazil.kafka.format;

import io.frazil.core.bytes.Bytes;

/** What Confluent's serializers put before a key or value: a zero byte, then the id of its schema in four bytes. */
public final class Framing {
    public static final int BYTES = 1 + Integer.BYTES;

    private Framing() {}

    public static boolean isFramed(byte[] value, int start, int length) {
        return length >= BYTES && value[start] == 0;
    }

    public static int schemaId(byte[] value, int start) {
        return Bytes.intAt(value, start + 1);
    }
}
