package io.frazil.planner.analysis;

import io.frazil.core.plan.Comparison;
import io.frazil.sql.algebra.Scalars;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A comparison between something of a join's left row and something of its right row, other than {@code <>}. Both are
 * expressions over the joined row.
 */
public record Link(RexNode left, Comparison comparison, RexNode right) {
    /** Reads {@code conjunct} as a link between the columns {@code leftColumns} and the rest, if it is one. */
    public static @Nullable Link of(RexNode conjunct, ImmutableBitSet leftColumns) {
        Comparison comparison = Scalars.comparisonOf(conjunct);
        if (comparison == null || comparison == Comparison.NOT_EQUAL) {
            return null;
        }
        RexNode first = Scalars.operands(conjunct).get(0);
        RexNode second = Scalars.operands(conjunct).get(1);
        ImmutableBitSet firstUses = Positions.used(first);
        ImmutableBitSet secondUses = Positions.used(second);
        if (firstUses.isEmpty() || secondUses.isEmpty()) {
            return null;
        }
        if (leftColumns.contains(firstUses) && !leftColumns.intersects(secondUses)) {
            return new Link(first, comparison, second);
        }
        if (leftColumns.contains(secondUses) && !leftColumns.intersects(firstUses)) {
            return new Link(second, comparison.mirrored(), first);
        }
        return null;
    }

    public static @Nullable Link of(RexNode conjunct, int leftWidth) {
        return of(conjunct, ImmutableBitSet.range(leftWidth));
    }

    public boolean isEquality() {
        return comparison == Comparison.EQUAL || comparison == Comparison.NOT_DISTINCT;
    }
}
