package io.frazil.pgwire;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Utf8;
import org.jspecify.annotations.Nullable;

/** One message from a client, read field by field. Reading past its end is a protocol violation. */
final class Message {
    private final MessageType type;
    private final byte[] body;
    private final @Nullable SqlException refusal;
    private int position;
    private boolean lastBeforeSync;

    private Message(MessageType type, byte[] body, @Nullable SqlException refusal) {
        this.type = type;
        this.body = body;
        this.refusal = refusal;
    }

    static Message of(MessageType type, byte[] body) {
        return new Message(type, body, null);
    }

    /** Stands in the queue for a message that was not read, so that the error comes in its turn. */
    static Message refused(MessageType type, SqlException reason) {
        return new Message(type, new byte[0], reason);
    }

    static SqlException violation(String problem) {
        return new SqlException(SqlState.PROTOCOL_VIOLATION, problem);
    }

    MessageType type() {
        return type;
    }

    int size() {
        return body.length;
    }

    byte[] body() {
        return body;
    }

    void throwIfRefused() {
        if (refusal != null) {
            throw refusal;
        }
    }

    boolean isLastBeforeSync() {
        return lastBeforeSync;
    }

    void markLastBeforeSync() {
        lastBeforeSync = true;
    }

    /** Moves past {@code count} bytes and returns their offset in {@link #body}. */
    int skip(int count) {
        if (count < 0 || count > body.length - position) {
            throw violation("insufficient data left in message");
        }
        position += count;
        return position - count;
    }

    int readByte() {
        return body[skip(1)] & 0xff;
    }

    int readUnsignedShort() {
        return (readByte() << 8) | readByte();
    }

    int readInt() {
        return Bytes.intAt(body, skip(Integer.BYTES));
    }

    String readString() {
        int end = position;
        while (end < body.length && body[end] != 0) {
            end++;
        }
        if (end == body.length) {
            throw violation("invalid string in message");
        }
        int length = end - position;
        Utf8.validate(body, position, length);
        return Utf8.decode(body, skip(length + 1), length);
    }

    /** Goes back to the first field. */
    void rewind() {
        position = 0;
    }

    /** Checks that every field has been read. */
    void end() {
        if (position != body.length) {
            throw violation("invalid message format");
        }
    }
}
