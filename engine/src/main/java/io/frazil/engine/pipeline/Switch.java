package io.frazil.engine.pipeline;

import io.frazil.core.batch.BatchCursor;
import io.frazil.store.NetRows;
import io.frazil.store.StoreSnapshot;
import io.frazil.store.StoredRelation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Puts a filled view in the place of the one that it replaces, at the start of an epoch. It depends on nothing but the
 * stored rows of the two, so replay does exactly the same.
 */
final class Switch {
    private final ViewNode successor;
    private final NetRows errors;
    private final @Nullable NetChanges rows;

    /** Works out the difference that the dependants of {@code old} are owed, and hands them over. */
    Switch(ViewNode old, ViewNode successor, Resources resources) {
        this.successor = successor;
        errors = resources.store().netRows(RowErrors.TYPES, resources.allocator());
        rows = difference(old, successor, resources, errors).orElse(null);
        old.dependants.moveTo(successor.dependants);
    }

    /** Whether the switch, if it were made now, would take a row away from a dependant. */
    static boolean retracts(ViewNode old, ViewNode successor, Resources resources) {
        try (NetRows errors = resources.store().netRows(RowErrors.TYPES, resources.allocator())) {
            return difference(old, successor, resources, errors)
                    .map(NetChanges::retracts)
                    .orElse(false);
        }
    }

    /** There is none to tell if nobody listens, or if either view has failed, which fails the dependants too. */
    private static Optional<NetChanges> difference(
            ViewNode old, ViewNode successor, Resources resources, NetRows errors) {
        if (old.dependants.isEmpty()) {
            return Optional.empty();
        }
        List<StoredRelation> stored = new ArrayList<>(old.stored());
        stored.addAll(successor.stored());
        try (StoreSnapshot snapshot = resources.store().snapshot(stored)) {
            if (!(old.contents(snapshot) instanceof Contents.View from
                    && successor.contents(snapshot) instanceof Contents.View to)) {
                return Optional.empty();
            }
            try (BatchCursor going = from.scanErrors();
                    BatchCursor coming = to.scanErrors()) {
                going.drainTo(errors::subtract);
                coming.drainTo(errors);
            }
            NetChanges rows = new NetChanges(old.dependants, old.entry, resources);
            rows.addDifference(from, to);
            return Optional.of(rows);
        }
    }

    /** Sends the difference. Every switch of the epoch has been made, since a dependant may be in one itself. */
    void tellDependants() {
        if (rows != null) {
            rows.send(successor.dependants);
        }
        try (errors) {
            errors.drainTo(successor.dependants::sendErrors);
        }
    }
}
