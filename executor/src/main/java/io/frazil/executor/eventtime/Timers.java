package io.frazil.executor.eventtime;
import io.frazil.core.bytes.ByteReader;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.Upkeep;
import io.frazil.core.bytes.Bytes;
import io.frazil.executor.state.OrderedCursor;

/** Byte strings that are due at given times. Setting the same one twice for a time sets it once. */
final class Timers {
    private static final Bytes NO_VALUE = new Bytes(0);

    private final OrderedCursor cursor;
    private final Bytes key = new Bytes();

    Timers(Upkeep upkeep) {
        cursor = upkeep.newState().newCursor();
    }

    /** Appends a time so that it sorts as bytes. */
    static Bytes appendTime(long time, Bytes out) {
        return out.appendLong(time ^ Long.MIN_VALUE);
    }

    static long readTime(ByteReader in) {
        return in.readLong() ^ Long.MIN_VALUE;
    }

    void set(long time, Bytes subject) {
        cursor.put(appendTime(time, key.clear()).append(subject), NO_VALUE);
    }

    /** The earliest time that is set, or {@link Operator#NEVER}. */
    long first() {
        return cursor.first() ? readTime(cursor.key()) : Operator.NEVER;
    }

    /** Removes the earliest timer if it is due by {@code time}, and puts its subject in {@code subject}. */
    boolean takeDue(long time, Bytes subject) {
        if (!cursor.first()) {
            return false;
        }
        ByteReader entry = cursor.key();
        if (readTime(entry) > time) {
            return false;
        }
        subject.set(entry.array(), entry.position(), entry.remaining());
        cursor.remove();
        return true;
    }
}
