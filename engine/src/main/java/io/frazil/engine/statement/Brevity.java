package io.frazil.engine.statement;

import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Sort;
import io.frazil.core.plan.Values;
import io.frazil.core.type.TypeKind;
import io.frazil.functions.FunctionIds;
import io.frazil.functions.FunctionRegistry;
import java.util.List;
import java.util.Set;

/** Recognizes the plans that take only microseconds if their one scan gives few and small rows. */
final class Brevity {
    private static final int MOST_PARTS = 200;
    /** Functions of values of any length, whose time follows that length. */
    private static final Set<String> LINEAR =
            Set.of(FunctionIds.RELABEL, FunctionIds.EQUALS_ANY, FunctionIds.FIT_NUMERIC, FunctionIds.FIT_VARCHAR);

    private Brevity() {}

    static boolean holdsFor(Plan plan, FunctionRegistry functions) {
        List<PlanNode> nodes = plan.nodes();
        if (!nodes.stream().allMatch(Brevity::neverMultipliesRows)) {
            return false;
        }
        List<Expression> parts = nodes.stream()
                .flatMap(node -> node.expressions().stream())
                .flatMap(expression -> expression.parts().stream())
                .toList();
        return parts.size() <= MOST_PARTS && parts.stream().allMatch(part -> isCheap(part, functions));
    }

    private static boolean neverMultipliesRows(PlanNode node) {
        return node instanceof Scan
                || node instanceof Values
                || node instanceof Filter
                || node instanceof Project
                || node instanceof Sort;
    }

    /** Functions of text, JSON or numeric can take any time, and those of the session can sleep. */
    private static boolean isCheap(Expression part, FunctionRegistry functions) {
        if (!(part instanceof Expression.Call call) || LINEAR.contains(call.function())) {
            return true;
        }
        return functions.isRepeatable(call)
                && (call.type().isWord() || call.type().kind() == TypeKind.NUMERIC)
                && call.operands().stream().allMatch(operand -> operand.type().isWord());
    }
}
