package io.frazil.planner.access;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Seek;
import java.util.List;

/** Reduces a finished plan to its scan where the scan can do it all, which makes a point read several times cheaper. */
public final class BareScans {
    private BareScans() {}

    public static PlanNode apply(PlanNode root) {
        if (root instanceof Filter filter && filter.input() instanceof Scan scan) {
            Expression condition = filter.condition();
            List<Expression> conjuncts =
                    condition instanceof Expression.And ? condition.operands() : List.of(condition);
            return conjuncts.stream().allMatch(conjunct -> isMetBySeek(conjunct, scan)) ? scan : root;
        }
        if (root instanceof Project project
                && project.expressions().stream().allMatch(Expression.Input.class::isInstance)
                && apply(project.input()) instanceof Scan scan) {
            List<Integer> columns = project.expressions().stream()
                    .map(column -> scan.columns().get(((Expression.Input) column).index()))
                    .toList();
            return new Scan(scan.relation(), columns, project.types(), scan.seek(), scan.history());
        }
        return root;
    }

    /** A seek is exact for as long as its prefix is single values that cannot fail. */
    private static boolean isMetBySeek(Expression conjunct, Scan scan) {
        Seek seek = scan.seek();
        Restrictions.Test test = Restrictions.Test.of(conjunct);
        if (seek == null
                || test == null
                || test.comparison() != Comparison.EQUAL
                || !scan.expressions().stream().allMatch(BareScans::isConstant)) {
            return false;
        }
        for (int i = 0;
                i < seek.prefix().size() && Restrictions.isSingle(seek.prefix().get(i));
                i++) {
            if (seek.key().get(i).column() == scan.columns().get(test.column())) {
                return seek.prefix().get(i).equals(new Seek.OneOf(List.of(test.value())));
            }
        }
        return false;
    }

    private static boolean isConstant(Expression value) {
        return value instanceof Expression.Literal || value instanceof Expression.Parameter;
    }
}
