package io.frazil.pgwire;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/** The bytes that a client sends for COPY FROM STDIN, however it cut them into messages, taken as they are needed. */
final class CopyData {
    private static final int MOST_ROW_BYTES = MessageDecoder.MAX_MESSAGE_BYTES;
    private static final long PATIENCE_MILLIS = 50;

    private final Inbox inbox;
    private final Runnable checkCancelled;
    private final Bytes buffer = new Bytes();
    private int start;
    private boolean ended;

    CopyData(Inbox inbox, Runnable checkCancelled) {
        this.inbox = inbox;
        this.checkCancelled = checkCancelled;
    }

    static SqlException malformed(String problem) {
        return new SqlException(SqlState.BAD_COPY_FILE_FORMAT, problem);
    }

    /** Holds the unread bytes, from {@link #start} to {@link #end}. All three change when more are taken. */
    byte[] array() {
        return buffer.array();
    }

    int start() {
        return start;
    }

    int end() {
        return buffer.length();
    }

    /** Waits for {@code count} unread bytes, and returns false if the data ends first. */
    boolean has(int count) {
        return end() - start >= count || await(count);
    }

    /** The unread byte at {@code index}, unsigned, or -1 if the data ends first. */
    int peek(int index) {
        return has(index + 1) ? buffer.byteAt(start + index) & 0xff : -1;
    }

    /** Moves past bytes that are at hand, and returns their offset in {@link #array}. */
    int skip(int count) {
        start += count;
        return start - count;
    }

    /** Reads to the end of the data, and returns whether anything but white space was left. */
    boolean discardRest() {
        boolean found = false;
        while (has(1)) {
            found |= (buffer.byteAt(skip(1)) & 0xff) > ' ';
        }
        return found;
    }

    private boolean await(int count) {
        if (count > MOST_ROW_BYTES) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "a row of COPY is longer than the limit of " + (MOST_ROW_BYTES >> 20) + " MB");
        }
        if (start > 0) {
            System.arraycopy(array(), start, array(), 0, end() - start);
            buffer.truncate(end() - start);
            start = 0;
        }
        while (end() < count && !ended) {
            checkCancelled.run();
            Message message = inbox.poll(PATIENCE_MILLIS);
            if (message != null) {
                take(message);
            }
        }
        return end() >= count;
    }

    private void take(Message message) {
        message.throwIfRefused();
        switch (message.type()) {
            case COPY_DATA -> buffer.append(message.body());
            case COPY_DONE -> ended = true;
            case COPY_FAIL ->
                throw new SqlException(SqlState.QUERY_CANCELED, "COPY from stdin failed: " + message.readString());
            // A driver sends these after every Execute, without knowing that the statement was a COPY.
            case FLUSH, SYNC -> {}
            default -> {
                SqlException violation =
                        Message.violation("unexpected message " + message.type() + " during COPY from stdin");
                inbox.putBack(Message.refused(MessageType.GARBLED, violation));
                throw violation;
            }
        }
    }
}
