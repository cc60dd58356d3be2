package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Comparison;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.functions.Resolution;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.Conditional;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rex.RexNode;

/** Binds CASE, COALESCE, NULLIF, GREATEST and LEAST. */
final class ConditionalBinder {
    private final TermBinder terms;
    private final Binding binding;
    private final Coercions coercions;

    ConditionalBinder(TermBinder terms) {
        this.terms = terms;
        this.binding = terms.scope().binding();
        this.coercions = binding.coercions();
    }

    RexNode bind(Conditional conditional) {
        if (conditional instanceof Conditional.Case choice) {
            return withoutSets(caseOf(choice), "CASE", choice.position());
        }
        if (conditional instanceof Conditional.Coalesce coalesce) {
            List<Value> operands = terms.bind(coalesce.operands());
            SqlType type = coercions.common("COALESCE", operands);
            return withoutSets(
                    Scalars.coalesce(coercions.implicit(operands, type), type), "COALESCE", coalesce.position());
        }
        return conditional instanceof Conditional.NullIf nullIf
                ? nullIf(nullIf)
                : extreme((Conditional.Extreme) conditional);
    }

    private RexNode caseOf(Conditional.Case choice) {
        Value operand = null;
        if (choice.operand() != null) {
            Value written = terms.bind(choice.operand()).repeatable();
            operand = written.with(coercions.settled(written));
        }
        List<RexNode> conditions = new ArrayList<>();
        List<Value> results = new ArrayList<>();
        for (Conditional.When branch : choice.branches()) {
            Value test = terms.bind(branch.condition());
            conditions.add(
                    operand == null
                            ? coercions.condition(test, "CASE/WHEN")
                            : new ComparisonBinder(terms, branch.position()).compare(Comparison.EQUAL, operand, test));
            results.add(terms.bind(branch.result()));
        }
        // ELSE has the first say in the type.
        results.add(
                0,
                choice.otherwise() == null
                        ? new Value(Scalars.nullOf(SqlType.UNKNOWN), choice.position())
                        : terms.bind(choice.otherwise()));
        SqlType type = coercions.common("CASE", results);
        List<RexNode> cast = coercions.implicit(results, type);
        return Scalars.caseWhen(conditions, cast.subList(1, cast.size()), cast.get(0), type);
    }

    /** The result has the type in which PostgreSQL's equality operator takes the first operand. */
    private RexNode nullIf(Conditional.NullIf nullIf) {
        Value value = terms.bind(nullIf.value()).repeatable();
        RexNode equal = new ComparisonBinder(terms, nullIf.position())
                .compare(Comparison.EQUAL, value, terms.bind(nullIf.other()));
        RexNode compared = Scalars.operands(equal).get(0);
        RexNode result = compared;
        if (value.is(TypeKind.VARCHAR)) {
            result = Scalars.relabel(compared, SqlType.TEXT);
        } else if (value.is(TypeKind.DATE) || value.is(TypeKind.TIMESTAMP)) {
            result = value.node();
        }
        SqlType type = Scalars.typeOf(result);
        return Scalars.caseWhen(List.of(equal), List.of(Scalars.nullOf(type)), result, type);
    }

    private RexNode extreme(Conditional.Extreme extreme) {
        String name = extreme.greatest() ? "greatest" : "least";
        List<Value> operands = terms.bind(extreme.operands());
        SqlType type = coercions.common(name.toUpperCase(Locale.ROOT), operands);
        Resolution resolution = binding.functions().resolveFunction(name, Value.types(operands));
        return Scalars.relabel(coercions.call(resolution, operands), type);
    }

    /** A set is expanded before the expression around it is computed, so no branch could guard it. */
    private RexNode withoutSets(RexNode node, String construct, int position) {
        if (terms.scope().level().hasSetCalls && SetExpansion.hasSetCall(binding, node)) {
            throw Errors.at(
                            position,
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "set-returning functions are not allowed in " + construct)
                    .withHint(SetExpansion.LATERAL_HINT);
        }
        return node;
    }
}
