package io.frazil.kafka.cdc;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/**
 * A replication slot, as the origin describes it.
 *
 * @param fits whether it is a {@code pgoutput} slot of the source's database
 * @param confirmed the position before which it sends nothing again
 * @param newest the end of the origin's log
 */
record Slot(String name, boolean fits, boolean isActive, boolean isLost, long confirmed, long newest) {
    /** Throws unless a new source can take it. */
    Slot checkedFree() {
        if (!fits || isLost) {
            throw Origin.unfit("replication slot \"" + name + "\" exists, but "
                    + (fits ? "has been invalidated" : "is not a pgoutput slot of this database"));
        }
        if (isActive) {
            throw new SqlException(SqlState.OBJECT_IN_USE, "replication slot \"" + name + "\" is in use");
        }
        return this;
    }

    /**
     * Throws unless it will send all that follows what has been logged.
     *
     * @param before how far that was before the origin was asked
     * @param after how far it was afterwards
     */
    void checkContinues(long before, long after) {
        if (isLost) {
            throw gap(name, "has been invalidated");
        }
        if (!fits || confirmed > after) {
            throw gap(name, "has been made anew, or read by another client");
        }
        if (newest < before) {
            throw gap(name, "is on a server that has gone back in time");
        }
    }

    static SqlException gap(String slot, String what) {
        return Origin.unfit("replication slot \"" + slot + "\" " + what + ", so changes would be missed")
                .withHint("Drop the source and create it again.");
    }
}
