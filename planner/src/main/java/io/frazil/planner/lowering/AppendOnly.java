package io.frazil.planner.lowering;

import io.frazil.core.plan.Join.Kind;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Interval;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.AggregateNode;
import io.frazil.sql.algebra.node.ExpandNode;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.ScanNode;
import io.frazil.sql.algebra.node.SharedNode;
import io.frazil.sql.algebra.node.TemporalNode;
import io.frazil.sql.algebra.node.TimeWindowNode;
import io.frazil.sql.algebra.node.ValuesNode;
import java.time.ZoneId;
import java.util.IdentityHashMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;

/** Infers which operators never take back a row that they have given. */
final class AppendOnly {
    private final boolean fixedOffset;
    private final IdentityHashMap<RelNode, Boolean> known = new IdentityHashMap<>();

    AppendOnly(ZoneId zone) {
        this.fixedOffset = zone.getRules().isFixedOffset();
    }

    boolean holdsFor(RelNode node) {
        Boolean holds = known.get(node);
        if (holds == null) {
            holds = (node instanceof JoinNode join && join.kind().isLookup())
                    ? holdsFor(join.getLeft())
                    : onlyAdds(node) && node.getInputs().stream().allMatch(this::holdsFor);
            known.put(node, holds);
        }
        return holds;
    }

    /** Whether the operator's output only grows as long as its inputs do. */
    private boolean onlyAdds(RelNode node) {
        if (node instanceof ScanNode scan) {
            return scan.relation().appendOnly();
        }
        if (node instanceof AggregateNode aggregate) {
            return aggregate.calls().isEmpty();
        }
        if (node instanceof JoinNode join) {
            return join.kind() == Kind.INNER || join.kind() == Kind.SEMI;
        }
        if (node instanceof TimeWindowNode windows) {
            return windows.shape() instanceof TimeWindowNode.Regular;
        }
        if (node instanceof TemporalNode temporal) {
            return temporal.bounds().stream()
                    .allMatch(bound -> bound.comparison().holds(-1) && neverStepsBack(bound.limit()));
        }
        return node instanceof ValuesNode
                || node instanceof LogicalProject
                || node instanceof LogicalFilter
                || node instanceof LogicalUnion
                || node instanceof ExpandNode
                || node instanceof SharedNode;
    }

    /** Month arithmetic makes a limit step back, and so does anything by the calendar in a zone that changes clocks. */
    private boolean neverStepsBack(RexNode limit) {
        Datum value = Scalars.valueOf(limit);
        if (value != null && value.type().kind() == TypeKind.INTERVAL) {
            Interval interval = new Interval().read(value.toCell().bytes());
            return interval.months() == 0 && (fixedOffset || interval.days() == 0);
        }
        String function = Scalars.functionOf(limit);
        return (function == null || fixedOffset || function.startsWith("+(") || function.startsWith("-("))
                && Scalars.operands(limit).stream().allMatch(this::neverStepsBack);
    }
}
