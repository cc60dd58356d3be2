package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.KeySelection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** The rows of the keys that a selection lists. They are looked up as they are reached, or all beforehand. */
final class FoundKeys implements Layer {
    private record Entry(Bytes key, Bytes row) {}

    private final KeySelection keys;
    private final BiPredicate<Bytes, Bytes> get;
    private final List<Entry> found = new ArrayList<>(1);
    private Entry current = new Entry(new Bytes(0), new Bytes(0));
    private int searched;

    /** {@code get} reads the row of a key into its second argument, if there is one. */
    FoundKeys(KeySelection keys, BiPredicate<Bytes, Bytes> get) {
        this.keys = keys;
        this.get = get;
    }

    FoundKeys findAll() {
        while (searched < keys.spans().size()) {
            findNext();
        }
        return this;
    }

    @Override
    public boolean next() {
        while (found.isEmpty()) {
            if (searched == keys.spans().size()) {
                return false;
            }
            findNext();
        }
        current = found.remove(0);
        return true;
    }

    private void findNext() {
        byte[] key = keys.span(searched++).from();
        Entry entry = new Entry(new Bytes(key.length).append(key), new Bytes(128));
        if (get.test(entry.key, entry.row)) {
            found.add(entry);
        }
    }

    @Override
    public Bytes key() {
        return current.key;
    }

    @Override
    public Bytes value() {
        return current.row;
    }

    @Override
    public boolean isDeletion() {
        return false;
    }

    @Override
    public void close() {}
}
