package io.frazil.executor.state;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.ColdState;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.state.EntryRun;
import java.util.List;

/** Keeps the sizes of a view's states over a restart, because measuring them would mean reading every cold entry. */
public final class StateSizes {
    private static final Bytes KEY = Bytes.ofUtf8("sizes");

    private final List<SpillingState> states;
    private final ColdState cold;
    private final Bytes stored = new Bytes();

    /** Gives each state of the set, which makes no more, the size that it had when it was last saved. */
    public StateSizes(StateSet set, ColdState cold) {
        this.cold = cold;
        states = set.members();
        if (!cold.isKnownEmpty() && cold.get(KEY, stored)) {
            ByteReader in = new ByteReader().reset(stored);
            states.forEach(state -> state.size.load(in));
        }
    }

    /** About how many bytes the keys and values of all entries take, whether they are hot or cold. */
    public long bytes() {
        return states.stream().mapToLong(state -> state.size.bytes()).sum();
    }

    /** Call it whenever the states have been frozen. */
    public void save() {
        Bytes current = new Bytes();
        if (bytes() != 0) {
            states.forEach(state -> state.size.save(current));
        }
        if (!current.contentEquals(stored)) {
            EntryRun change = new EntryRun();
            if (current.isEmpty()) {
                change.delete(KEY.array(), 0, KEY.length());
            } else {
                change.put(KEY, current);
            }
            cold.write(change);
            stored.set(current);
        }
    }
}
