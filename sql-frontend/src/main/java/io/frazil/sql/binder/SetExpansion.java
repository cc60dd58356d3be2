package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.functions.FunctionKind;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.Scalars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/**
 * Expressions whose set-returning calls have been replaced by columns of {@code rows}. Calls at the same depth of nesting
 * advance together.
 */
record SetExpansion(Relation rows, List<RexNode> values) {
    static final String LATERAL_HINT = "You might be able to move the set-returning function into a LATERAL FROM item.";

    static SetExpansion of(Scope scope, Relation input, List<RexNode> values) {
        SetExpansion expansion = new SetExpansion(input, values);
        while (scope.level().hasSetCalls) {
            Set<RexNode> innermost = new LinkedHashSet<>();
            expansion.values.forEach(value -> addInnermost(scope.binding(), value, innermost));
            if (innermost.isEmpty()) {
                break;
            }
            expansion = expansion.expanded(scope, new ArrayList<>(innermost));
        }
        return expansion;
    }

    static boolean isSetCall(Binding binding, RexNode node) {
        String function = Scalars.functionOf(node);
        return function != null && binding.functions().function(function).kind() == FunctionKind.SET_RETURNING;
    }

    static boolean hasSetCall(Binding binding, RexNode node) {
        return Scalars.contains(node, part -> isSetCall(binding, part));
    }

    /** Refuses a set in an argument of an aggregate or window function. */
    static void refuseInside(String kind, Scope scope, RexNode argument, int position) {
        if (scope.level().hasSetCalls && hasSetCall(scope.binding(), argument)) {
            throw Errors.at(
                            position,
                            SqlState.FEATURE_NOT_SUPPORTED,
                            kind + " function calls cannot contain set-returning function calls")
                    .withHint(LATERAL_HINT);
        }
    }

    /** Returns whether {@code node} has any set-returning call. */
    private static boolean addInnermost(Binding binding, RexNode node, Set<RexNode> calls) {
        boolean below = false;
        for (RexNode operand : Scalars.operands(node)) {
            below |= addInnermost(binding, operand, calls);
        }
        if (!below && isSetCall(binding, node)) {
            calls.add(node);
            return true;
        }
        return below;
    }

    private SetExpansion expanded(Scope scope, List<RexNode> calls) {
        Relation expanded = scope.algebra().expand(rows, calls, false);
        Map<RexNode, RexNode> columns = new HashMap<>();
        for (int i = 0; i < calls.size(); i++) {
            columns.put(calls.get(i), expanded.column(rows.columns().size() + i));
        }
        return new SetExpansion(
                expanded,
                values.stream().map(value -> Scalars.replace(value, columns)).toList());
    }
}
