package io.frazil.executor.harness;

import io.frazil.core.form.TextForm;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Scan;
import io.frazil.core.type.SqlType;
import io.frazil.executor.Operators;
import io.frazil.functions.library.Library;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** Shorthands for writing plans by hand. */
public final class Plans {
    public static final Operators OPERATORS = new Operators(Library.registry());

    private Plans() {}

    public static Plan plan(PlanNode root) {
        return new Plan(root, ZoneOffset.UTC, false, List.of(), false);
    }

    /** A plan whose harness checks that it never retracts. */
    public static Plan appendOnlyPlan(PlanNode root) {
        return new Plan(root, ZoneOffset.UTC, false, List.of(), true);
    }

    /** All columns of a relation. */
    public static Scan scan(long relation, SqlType... types) {
        return new Scan(relation, IntStream.range(0, types.length).boxed().toList(), List.of(types));
    }

    public static Expression column(PlanNode input, int index) {
        return new Expression.Input(index, input.types().get(index));
    }

    public static Expression literal(SqlType type, Object value) {
        return new Expression.Literal(TextForm.parse(type, value.toString(), ZoneOffset.UTC));
    }

    /** A call of the function with this identifier. */
    public static Expression.Call call(String function, SqlType type, Expression... operands) {
        return new Expression.Call(function, List.of(operands), type);
    }
}
