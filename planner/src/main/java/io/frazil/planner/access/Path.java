package io.frazil.planner.access;

import io.frazil.core.plan.Seek;
import io.frazil.core.plan.Seek.Direction;
import io.frazil.core.plan.SortKey;
import io.frazil.sql.algebra.StoredRelation;
import io.frazil.sql.catalog.Index;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one stored order of a relation can do for one read. */
final class Path {
    // What each gain is worth. One outweighs all that follow it.
    private static final int WHOLE_KEY = 1 << 20;
    private static final int CHOSEN_COLUMN = 64;
    private static final int STOPS_EARLY = 16;
    private static final int BOUND = 4;
    private static final int SPARES_SORT = 2;
    private static final int STOPS_AFTER_TIES = 2;
    private static final int COVERS = 1;

    private final StoredRelation relation;
    private final Index index;
    private final Restrictions restrictions;
    private final List<Seek.Choice> prefix = new ArrayList<>();
    private final Seek.@Nullable Bound lower;
    private final Seek.@Nullable Bound upper;
    private final boolean ordered;
    private final int presorted;
    private final Direction direction;
    private final int merit;

    /**
     * Weighs an index. All columns are those of the relation.
     *
     * @param order the order that is wanted, if any
     * @param limited whether only the first rows in that order are wanted
     */
    Path(
            StoredRelation relation,
            Index index,
            List<Integer> columns,
            Restrictions restrictions,
            List<SortKey> order,
            boolean limited) {
        this.relation = relation;
        this.index = index;
        this.restrictions = restrictions;
        for (SortKey key : index.key()) {
            Seek.Choice choice = restrictions.choice(key.column());
            if (choice == null) {
                break;
            }
            prefix.add(choice);
        }
        List<SortKey> rest = index.key().subList(prefix.size(), index.key().size());
        lower = restrictions.bound(rest, true);
        upper = restrictions.bound(rest, false);
        int forward = keysGiven(order, false);
        int backward = keysGiven(order, true);
        int given = Math.max(forward, backward);
        ordered = !order.isEmpty() && given == order.size();
        // Part of an order is of use only to stop at a limit.
        presorted = ordered || limited ? given : 0;
        direction = presorted == 0 ? Direction.ANY : forward == given ? Direction.FORWARD : Direction.BACKWARD;
        merit = weigh(index.columns().containsAll(columns), limited);
    }

    /** How much better than reading the whole relation this is likely to be; 0 if not at all. */
    int merit() {
        return merit;
    }

    boolean isOrdered() {
        return ordered;
    }

    /** How many leading keys of the wanted order the rows come in. */
    int presorted() {
        return presorted;
    }

    Seek seek(@Nullable Seek otherwise) {
        return new Seek(index.id(), index.key(), List.copyOf(prefix), lower, upper, direction, otherwise);
    }

    private int weigh(boolean covers, boolean limited) {
        int narrowing =
                (index.id() == relation.id() && prefix.size() == index.key().size() ? WHOLE_KEY : 0)
                        + CHOSEN_COLUMN * prefix.size()
                        + (isOrdered() && limited ? STOPS_EARLY : 0)
                        + (!isOrdered() && presorted > 0 ? STOPS_AFTER_TIES : 0)
                        + (lower == null ? 0 : BOUND)
                        + (upper == null ? 0 : BOUND);
        int gain = narrowing + (isOrdered() ? SPARES_SORT : 0);
        if (covers) {
            return gain == 0 ? 0 : gain + COVERS;
        }
        // Looking every row up costs more than sorting them all.
        return narrowing > 0 && index.findsRows() ? gain : 0;
    }

    /** By how many leading keys of {@code order} the index, walked one way, has the rows in order. */
    private int keysGiven(List<SortKey> order, boolean backward) {
        Set<Integer> settled = new HashSet<>();
        int position = 0;
        for (int given = 0; given < order.size(); given++) {
            SortKey wanted = order.get(given);
            if (!relation.key().isEmpty() && settled.containsAll(relation.key())) {
                break;
            }
            if (isSettled(wanted.column(), settled)) {
                continue;
            }
            while (position < index.key().size()
                    && isSettled(index.key().get(position).column(), settled)) {
                position++;
            }
            if (position == index.key().size() || !agrees(index.key().get(position), wanted, backward)) {
                // If only fixed columns came before, all rows tie.
                return settled.isEmpty() ? 0 : given;
            }
            settled.add(wanted.column());
        }
        return order.size();
    }

    private boolean isSettled(int column, Set<Integer> settled) {
        return settled.contains(column) || restrictions.isFixed(column);
    }

    private boolean agrees(SortKey stored, SortKey wanted, boolean backward) {
        int column = stored.column();
        boolean neverNull = relation.notNull().contains(column) || restrictions.excludesNull(column);
        return column == wanted.column()
                && (stored.descending() != wanted.descending()) == backward
                && (neverNull || (stored.nullsFirst() != wanted.nullsFirst()) == backward);
    }
}
