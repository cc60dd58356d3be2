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
 * Puts a filled view in the place of the one that it replaces, at the start of an epoch. What it sends is the net difference of their stored rows, so replay sends the same without the {@link HeadStart}.
 */
final class Switch {
    private final ViewNode successor;
    private final NetRows errors;
    private final @Nullable NetChanges rows;

    /** Works out the difference that the dependants of {@code old} are owed, and hands them over. */
    Switch(ViewNode old, ViewNode successor, Resources resources) {
        this.successor = successor;
        errors = resources.store().netRows(RowErrors.TYPES, resources.allocator());
        NetChanges known =
                HeadStart.between(old, successor).map(HeadStart::take).orElse(null);
        List.copyOf(old.headStarts).forEach(HeadStart::close);
        rows = difference(old, successor, known, resources, errors).orElse(null);
        old.dependants.moveTo(successor.dependants);
    }

    /** Whether the switch, if it were made now, would take a row away from a dependant. */
    static boolean retracts(ViewNode old, ViewNode successor, Resources resources) {
        Optional<HeadStart> headStart = HeadStart.between(old, successor);
        if (headStart.isPresent()) {
            return headStart.get().retracts();
        }
        try (NetRows errors = resources.store().netRows(RowErrors.TYPES, resources.allocator());
                NetChanges rows =
                        difference(old, successor, null, resources, errors).orElse(null)) {
            return rows != null && rows.retracts();
        }
    }

    /** There is none to tell if nobody listens, or if either view has failed, which fails the dependants too. */
    private static Optional<NetChanges> difference(
            ViewNode old, ViewNode successor, @Nullable NetChanges known, Resources resources, NetRows errors) {
        if (old.dependants.isEmpty()) {
            return Optional.ofNullable(known);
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
            if (known != null) {
                return Optional.of(known);
            }
            NetChanges rows = new NetChanges(
                    old.dependants.columnsRead(), old.entry.layout().types(), resources);
            rows.addDifference(from, to, () -> {});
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
