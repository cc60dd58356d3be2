package io.frazil.executor.state;

import io.frazil.core.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * The states of one operator, for another that removes entries from them without that operator's knowledge. It may do so
 * only between the operator's epochs.
 */
public final class StateGroup {
    private final List<KeyedState> members;

    private StateGroup(List<KeyedState> members) {
        this.members = members;
    }

    public StateGroup() {
        this(new ArrayList<>());
    }

    /** A factory like {@code states}, whose maps and ordered states join this group. */
    public StateFactory joining(StateFactory states) {
        return states.alsoTelling(state -> {
            if (state instanceof KeyedState keyed) {
                members.add(keyed);
            }
        });
    }

    /** Only the state that was made at this place in the order. */
    public StateGroup only(int place) {
        return new StateGroup(List.of(members.get(place)));
    }

    /** Removes the entry, or the whole partition, with a key that is not empty. */
    public void forget(Bytes key) {
        byte keyGroup = KeyGroups.of(key);
        for (int i = 0; i < members.size(); i++) {
            members.get(i).removeGroup(key, keyGroup);
        }
    }

    List<KeyedState> members() {
        return members;
    }
}
