package io.frazil.core.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A <em>pick</em> says what a reader wants of a relation: a column, by its index, or one field of a struct column, by a
 * negative number. Picks are never stored.
 */
public final class Picks {
    private static final int FIELD_BITS = 15;

    private Picks() {}

    public static int ofField(int column, int field) {
        return ~(column << FIELD_BITS | field);
    }

    public static boolean isField(int pick) {
        return pick < 0;
    }

    /** The column that it is, or is a field of. */
    public static int column(int pick) {
        return isField(pick) ? ~pick >> FIELD_BITS : pick;
    }

    public static int field(int pick) {
        return ~pick & ((1 << FIELD_BITS) - 1);
    }

    /**
     * What a node takes from a relation, if it does nothing but pick from a scan, and picks at least one field. It must use
     * every column of the scan, since those decide which records are left out for a bad value.
     */
    public static Optional<List<Integer>> of(PlanNode node) {
        if (!(node instanceof Project project && project.input() instanceof Scan scan)) {
            return Optional.empty();
        }
        List<Integer> picks = new ArrayList<>();
        for (Expression expression : project.expressions()) {
            if (expression instanceof Expression.Input input) {
                picks.add(scan.columns().get(input.index()));
            } else if (expression instanceof Expression.Call call && call.fieldNumber() >> FIELD_BITS == 0) {
                int struct = ((Expression.Input) call.operands().get(0)).index();
                picks.add(ofField(scan.columns().get(struct), call.fieldNumber()));
            } else {
                return Optional.empty();
            }
        }
        boolean usesAll = picks.stream().map(Picks::column).toList().containsAll(scan.columns());
        return usesAll && picks.stream().anyMatch(Picks::isField) ? Optional.of(picks) : Optional.empty();
    }
}
