package io.frazil.sql.algebra;

import io.frazil.core.plan.Comparison;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.functions.CastContext;
import io.frazil.functions.CastStep;
import io.frazil.functions.FunctionIds;
import io.frazil.functions.FunctionRegistry;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Builds and inspects expressions. Nothing here casts or reorders: operands must already have the right types.
 * Expressions of the same structure are equal, so they can be matched against GROUP BY keys and used in maps.
 */
public final class Scalars {
    static final RexBuilder BUILDER = new RexBuilder(OpaqueType.FACTORY);

    public static final RexNode TRUE = constant(Datum.ofBoolean(true));
    public static final RexNode FALSE = constant(Datum.ofBoolean(false));

    private Scalars() {}

    public static SqlType typeOf(RexNode node) {
        return OpaqueType.unwrap(node.getType());
    }

    public static List<SqlType> typesOf(List<RexNode> nodes) {
        return nodes.stream().map(Scalars::typeOf).toList();
    }

    public static RexNode constant(Datum value) {
        return opaque(new Meaning.Constant(value), List.of(), value.type());
    }

    public static RexNode nullOf(SqlType type) {
        return constant(Datum.ofNull(type));
    }

    public static RexNode bigint(long value) {
        return constant(Datum.ofWord(SqlType.INT8, value));
    }

    /** The value of {@code node} if it is a constant. */
    public static @Nullable Datum valueOf(RexNode node) {
        return Meaning.of(node) instanceof Meaning.Constant constant ? constant.value() : null;
    }

    /** A parameter of the statement, counted from 0. */
    public static RexNode parameter(int index, SqlType type) {
        return new RexDynamicParam(OpaqueType.of(type), index);
    }

    /** A column of an operator's input, by position. The binder has no need of it. */
    public static RexNode input(int index, SqlType type) {
        return new RexInputRef(index, OpaqueType.of(type));
    }

    public static RexNode now() {
        return opaque(new Meaning.Now(), List.of(), SqlType.TIMESTAMPTZ);
    }

    /** A scalar or set-returning function, an operator or a cast, by its identifier in the registry. */
    public static RexNode call(String function, List<RexNode> operands, SqlType type) {
        return opaque(new Meaning.Function(function), operands, type);
    }

    /** The identifier of the function that {@code node} calls, if it is such a call. */
    public static @Nullable String functionOf(RexNode node) {
        return Meaning.of(node) instanceof Meaning.Function function ? function.id() : null;
    }

    /** The calls of an explicit cast. */
    public static RexNode cast(RexNode node, SqlType type, FunctionRegistry functions) {
        RexNode result = node;
        for (CastStep step : functions.requireCast(typeOf(node), type, CastContext.EXPLICIT)) {
            result = call(step.function(), List.of(result), step.type());
        }
        return result;
    }

    /** The same bits under another type, as when a modifier is dropped or varchar is read as text. */
    public static RexNode relabel(RexNode node, SqlType type) {
        if (typeOf(node).equals(type)) {
            return node;
        }
        Datum value = valueOf(node);
        return value != null
                ? constant(Datum.fromRowForm(type, value.rowForm()))
                : call(FunctionIds.RELABEL, List.of(withoutLabel(node)), type);
    }

    /** Undoes {@link #relabel}. */
    public static RexNode withoutLabel(RexNode node) {
        return FunctionIds.RELABEL.equals(functionOf(node))
                ? withoutLabel(operands(node).get(0))
                : node;
    }

    /** Compares two values whose types have the same key form. */
    public static RexNode compare(Comparison comparison, RexNode left, RexNode right) {
        SqlOperator operator = switch (comparison) {
            case EQUAL -> SqlStdOperatorTable.EQUALS;
            case NOT_EQUAL -> SqlStdOperatorTable.NOT_EQUALS;
            case LESS -> SqlStdOperatorTable.LESS_THAN;
            case LESS_OR_EQUAL -> SqlStdOperatorTable.LESS_THAN_OR_EQUAL;
            case GREATER -> SqlStdOperatorTable.GREATER_THAN;
            case GREATER_OR_EQUAL -> SqlStdOperatorTable.GREATER_THAN_OR_EQUAL;
            case NOT_DISTINCT -> SqlStdOperatorTable.IS_NOT_DISTINCT_FROM;
        };
        return make(operator, List.of(left, right), SqlType.BOOLEAN);
    }

    /** The comparison that {@code node} makes, if it is one. */
    public static @Nullable Comparison comparisonOf(RexNode node) {
        return switch (node.getKind()) {
            case EQUALS -> Comparison.EQUAL;
            case NOT_EQUALS -> Comparison.NOT_EQUAL;
            case LESS_THAN -> Comparison.LESS;
            case LESS_THAN_OR_EQUAL -> Comparison.LESS_OR_EQUAL;
            case GREATER_THAN -> Comparison.GREATER;
            case GREATER_THAN_OR_EQUAL -> Comparison.GREATER_OR_EQUAL;
            case IS_NOT_DISTINCT_FROM -> Comparison.NOT_DISTINCT;
            default -> null;
        };
    }

    /** AND of any number of operands; true if there are none. */
    public static RexNode and(List<RexNode> operands) {
        return connect(SqlStdOperatorTable.AND, operands, TRUE);
    }

    /** OR of any number of operands; false if there are none. */
    public static RexNode or(List<RexNode> operands) {
        return connect(SqlStdOperatorTable.OR, operands, FALSE);
    }

    private static RexNode connect(SqlOperator operator, List<RexNode> operands, RexNode neutral) {
        List<RexNode> flat = new ArrayList<>();
        for (RexNode operand : operands) {
            if (operand.isA(operator.kind)) {
                flat.addAll(operands(operand));
            } else if (!operand.equals(neutral)) {
                flat.add(operand);
            }
        }
        if (flat.size() < 2) {
            return flat.isEmpty() ? neutral : flat.get(0);
        }
        return make(operator, flat, SqlType.BOOLEAN);
    }

    /** The operands of an AND, in order; none for true. */
    public static List<RexNode> conjuncts(RexNode condition) {
        if (condition.isA(SqlKind.AND)) {
            return operands(condition);
        }
        return condition.equals(TRUE) ? List.of() : List.of(condition);
    }

    public static RexNode not(RexNode operand) {
        return make(SqlStdOperatorTable.NOT, List.of(operand), SqlType.BOOLEAN);
    }

    /** Whether the value as a whole is null. */
    public static RexNode isNull(RexNode operand) {
        return make(SqlStdOperatorTable.IS_NULL, List.of(operand), SqlType.BOOLEAN);
    }

    /** {@code operand IS TRUE}. */
    public static RexNode isTrue(RexNode operand) {
        return compare(Comparison.NOT_DISTINCT, operand, TRUE);
    }

    /** A searched CASE, with one result for each condition. */
    public static RexNode caseWhen(List<RexNode> conditions, List<RexNode> results, RexNode otherwise, SqlType type) {
        List<RexNode> operands = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            operands.add(conditions.get(i));
            operands.add(results.get(i));
        }
        operands.add(otherwise);
        return make(SqlStdOperatorTable.CASE, operands, type);
    }

    /** {@code value} where {@code condition} is true, and elsewhere null. */
    public static RexNode onlyIf(RexNode condition, RexNode value) {
        SqlType type = typeOf(value);
        return condition.equals(TRUE) ? value : caseWhen(List.of(condition), List.of(value), nullOf(type), type);
    }

    public static RexNode coalesce(List<RexNode> operands, SqlType type) {
        return make(SqlStdOperatorTable.COALESCE, operands, type);
    }

    /** The operands of a call, and none for anything else. Those of a subquery are what it uses from outside. */
    public static List<RexNode> operands(RexNode node) {
        return node instanceof RexCall call ? call.getOperands() : List.of();
    }

    /** The same call over other operands. */
    public static RexNode withOperands(RexNode node, List<RexNode> operands) {
        if (node.isA(SqlKind.AND)) {
            return and(operands);
        }
        if (node.isA(SqlKind.OR)) {
            return or(operands);
        }
        return node instanceof RexCall call ? call.clone(call.getType(), operands) : node;
    }

    /** Replaces the largest parts of {@code node} that are keys of {@code replacements}, in subqueries too. */
    public static RexNode replace(RexNode node, Map<RexNode, RexNode> replacements) {
        return rewrite(node, replacements::get);
    }

    /** Replaces the largest parts of {@code node} for which {@code replacement} does not give null. */
    public static RexNode rewrite(RexNode node, Function<RexNode, @Nullable RexNode> replacement) {
        RexNode replaced = replacement.apply(node);
        if (replaced != null) {
            return replaced;
        }
        List<RexNode> operands = operands(node);
        if (operands.isEmpty()) {
            return node;
        }
        List<RexNode> rewritten = new ArrayList<>(operands.size());
        for (RexNode operand : operands) {
            rewritten.add(rewrite(operand, replacement));
        }
        return withOperands(node, rewritten);
    }

    /** Whether {@code node} or any part of it passes {@code test}. */
    public static boolean contains(RexNode node, Predicate<RexNode> test) {
        if (test.test(node)) {
            return true;
        }
        for (RexNode operand : operands(node)) {
            if (contains(operand, test)) {
                return true;
            }
        }
        return false;
    }

    /** Whether {@code node} is a column with an identity, as {@link Relation#columns} are. */
    public static boolean isColumn(RexNode node) {
        return node instanceof RexCorrelVariable;
    }

    /** The columns that {@code node} uses, those that its subqueries use from outside included. */
    public static Set<RexNode> columnsOf(RexNode node) {
        Set<RexNode> columns = new LinkedHashSet<>();
        addColumns(node, columns);
        return columns;
    }

    private static void addColumns(RexNode node, Set<RexNode> columns) {
        if (isColumn(node)) {
            columns.add(node);
        }
        operands(node).forEach(operand -> addColumns(operand, columns));
    }

    public static boolean hasSubquery(RexNode node) {
        return contains(node, part -> Meaning.of(part) instanceof Meaning.Subquery);
    }

    static RexNode opaque(Meaning meaning, List<RexNode> operands, SqlType type) {
        return make(new OpaqueOperator(meaning), operands, type);
    }

    private static RexNode make(SqlOperator operator, List<RexNode> operands, SqlType type) {
        return BUILDER.makeCall(OpaqueType.of(type), operator, operands);
    }
}
