package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/** Bounds the number and the size of what a client keeps under names. The unnamed one is free, as there is only one. */
final class Allowance {
    private static final long MOST_BYTES = MessageDecoder.MAX_MESSAGE_BYTES;

    private final String things;
    private final int most;
    private int count;
    private long bytes;

    Allowance(String things, int most) {
        this.things = things;
        this.most = most;
    }

    /** Throws if there is no room. */
    void take(String name, long size) {
        if (name.isEmpty()) {
            return;
        }
        if (count == most || bytes + name.length() + size > MOST_BYTES) {
            String limit = count == most ? most + " " : (MOST_BYTES >> 20) + " MB of ";
            throw new SqlException(SqlState.PROGRAM_LIMIT_EXCEEDED, "a session can have at most " + limit + things)
                    .withHint("Close those that are no longer needed.");
        }
        count++;
        bytes += name.length() + size;
    }

    void giveBack(String name, long size) {
        if (!name.isEmpty()) {
            count--;
            bytes -= name.length() + size;
        }
    }
}
