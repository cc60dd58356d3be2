package io.frazil.executor.eventtime;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.KeyGroupIndex;
import io.frazil.executor.state.KeyGroups;

/** Keys of an operator that are due at given times. Setting the same one twice for a time sets it once. */
final class Timers {
    private static final Bytes NO_VALUE = new Bytes(0);

    private final KeyGroupIndex index;
    private final ByteReader entry = new ByteReader();
    private final Bytes key = new Bytes();

    Timers(Upkeep upkeep) {
        index = upkeep.newState().asIndex();
    }

    void set(long time, Bytes subject) {
        index.put(KeyGroups.of(subject), key.clear().appendOrderedLong(time).append(subject), NO_VALUE);
    }

    /** The earliest time that is set, or {@link Operator#NEVER}. */
    long first() {
        return index.firstKey().isEmpty()
                ? Operator.NEVER
                : entry.reset(index.firstKey()).readOrderedLong();
    }

    /** Removes the earliest timer if it is due by {@code time}, and puts its subject in {@code subject}. */
    boolean takeDue(long time, Bytes subject) {
        if (index.firstKey().isEmpty() || entry.reset(index.firstKey()).readOrderedLong() > time) {
            return false;
        }
        subject.set(entry.array(), entry.position(), entry.remaining());
        index.removeFirst();
        return true;
    }
}
