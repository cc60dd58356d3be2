package io.frazil.sql.binder;

import static io.frazil.sql.binder.OperationBinder.negatedIf;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Comparison;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.Constructor;
import io.frazil.sql.syntax.Operation;
import io.frazil.sql.syntax.Subquery;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds one comparison of values or of rows, and what is made of comparisons: BETWEEN, IN and IS DISTINCT FROM. */
final class ComparisonBinder {
    private static final int MAX_ORDERED_MEMBERS = 100;

    private final TermBinder terms;
    private final Coercions coercions;
    private final int position;

    /**
     * One side of a comparison. Two written rows compare member by member with three-valued logic, whereas in a struct
     * value a null equals a null.
     */
    record Side(List<Value> members, boolean row) {
        static Side of(Value value) {
            return new Side(List.of(value), false);
        }

        Side repeatable() {
            return new Side(members.stream().map(Value::repeatable).toList(), row);
        }
    }

    ComparisonBinder(TermBinder terms, int position) {
        this.terms = terms;
        this.coercions = terms.scope().coercions();
        this.position = position;
    }

    /** The comparison that an operator is, if any. */
    static @Nullable Comparison comparison(String symbol) {
        for (Comparison comparison : Comparison.values()) {
            if (comparison.symbol().equals(symbol)) {
                return comparison;
            }
        }
        return null;
    }

    Side side(Term term) {
        return term instanceof Constructor.Row row
                ? new Side(terms.expand(row.members()), true)
                : Side.of(terms.bind(term));
    }

    RexNode bind(Operation.Trailing operation) {
        Side left = side(operation.left());
        if (operation instanceof Operation.Between between) {
            return between(left.repeatable(), between);
        }
        if (operation instanceof Operation.InList in) {
            return inList(left.repeatable(), in);
        }
        if (operation instanceof Operation.IsDistinct test) {
            return negatedIf(!test.negated(), compare(Comparison.NOT_DISTINCT, left, side(test.right())));
        }
        Operation.Infix infix = (Operation.Infix) operation;
        Side right = left.row && infix.right() instanceof Subquery.Scalar subquery
                ? new Side(new SubqueryBinder(terms).row(subquery, left.members.size()), true)
                : side(infix.right());
        return apply(infix.symbol(), left, right);
    }

    /** Applies any operator that gives a boolean. */
    RexNode apply(String symbol, Side left, Side right) {
        Comparison comparison = comparison(symbol);
        if (comparison != null) {
            return compare(comparison, left, right);
        }
        RexNode result = coercions.operator(symbol, List.of(whole(left), whole(right)), position);
        if (!Scalars.typeOf(result).equals(SqlType.BOOLEAN)) {
            throw Errors.at(
                    position,
                    SqlState.DATATYPE_MISMATCH,
                    "row comparison operator must yield type boolean, not type " + Errors.show(Scalars.typeOf(result)));
        }
        return result;
    }

    RexNode compare(Comparison comparison, Value left, Value right) {
        String symbol = comparison == Comparison.NOT_DISTINCT ? "=" : comparison.symbol();
        List<SqlType> types = Errors.pointingAt(
                position,
                () -> terms.scope()
                        .binding()
                        .functions()
                        .comparisonTypes(
                                symbol,
                                Structs.loosened(left).type(),
                                Structs.loosened(right).type()));
        return Scalars.compare(
                comparison, coercions.implicit(left, types.get(0)), coercions.implicit(right, types.get(1)));
    }

    private RexNode compare(Comparison comparison, Side left, Side right) {
        if (!left.row || !right.row) {
            return compare(comparison, whole(left), whole(right));
        }
        if (left.members.size() != right.members.size()) {
            throw Errors.at(position, SqlState.SYNTAX_ERROR, "unequal number of entries in row expressions");
        }
        if (left.members.isEmpty() && comparison != Comparison.NOT_DISTINCT) {
            throw Errors.at(position, SqlState.FEATURE_NOT_SUPPORTED, "cannot compare rows of zero length");
        }
        return switch (comparison) {
            case EQUAL, NOT_DISTINCT -> Scalars.and(pairwise(comparison, left, right));
            case NOT_EQUAL -> Scalars.or(pairwise(comparison, left, right));
            case LESS, LESS_OR_EQUAL -> ordered(Comparison.LESS, comparison, left.repeatable(), right.repeatable());
            case GREATER, GREATER_OR_EQUAL ->
                ordered(Comparison.GREATER, comparison, left.repeatable(), right.repeatable());
        };
    }

    private List<RexNode> pairwise(Comparison comparison, Side left, Side right) {
        List<RexNode> tests = new ArrayList<>();
        for (int i = 0; i < left.members.size(); i++) {
            tests.add(compare(comparison, left.members.get(i), right.members.get(i)));
        }
        return tests;
    }

    /** The first pair that is not equal decides. */
    private RexNode ordered(Comparison strict, Comparison atLast, Side left, Side right) {
        int last = left.members.size() - 1;
        if (last >= MAX_ORDERED_MEMBERS) {
            throw Errors.at(
                    position,
                    SqlState.TOO_MANY_COLUMNS,
                    "an inequality of rows can have at most " + MAX_ORDERED_MEMBERS + " entries");
        }
        List<RexNode> decided = pairwise(strict, left, right);
        List<RexNode> tied = pairwise(Comparison.EQUAL, left, right);
        RexNode result = compare(atLast, left.members.get(last), right.members.get(last));
        for (int i = last - 1; i >= 0; i--) {
            result = Scalars.or(List.of(decided.get(i), Scalars.and(List.of(tied.get(i), result))));
        }
        return result;
    }

    private Value whole(Side side) {
        return side.row ? new Value(Structs.anonymous(coercions.settled(side.members)), position) : side.members.get(0);
    }

    private RexNode between(Side value, Operation.Between between) {
        Side lower = side(between.lower()).repeatable();
        Side upper = side(between.upper()).repeatable();
        RexNode forward = within(value, lower, upper, between.negated());
        if (!between.symmetric()) {
            return forward;
        }
        List<RexNode> both = List.of(forward, within(value, upper, lower, between.negated()));
        return between.negated() ? Scalars.and(both) : Scalars.or(both);
    }

    private RexNode within(Side value, Side lower, Side upper, boolean negated) {
        return negated
                ? Scalars.or(List.of(compare(Comparison.LESS, value, lower), compare(Comparison.GREATER, value, upper)))
                : Scalars.and(List.of(
                        compare(Comparison.GREATER_OR_EQUAL, value, lower),
                        compare(Comparison.LESS_OR_EQUAL, value, upper)));
    }

    private RexNode inList(Side value, Operation.InList in) {
        List<Side> items = new ArrayList<>(in.values().size());
        for (Term item : in.values()) {
            items.add(side(item));
        }
        SqlType common = commonType(value, items);
        Comparison comparison = in.negated() ? Comparison.NOT_EQUAL : Comparison.EQUAL;
        List<RexNode> tests = new ArrayList<>(items.size());
        for (Side item : items) {
            tests.add(compare(comparison, value, common != null && isConstant(item) ? as(common, item) : item));
        }
        return in.negated() ? Scalars.and(tests) : Scalars.or(tests);
    }

    private Side as(SqlType type, Side item) {
        Value value = item.members.get(0);
        return Side.of(value.with(coercions.implicit(value, type)));
    }

    /** The type that several constants of an IN list share with its left side. Without one, each is compared by itself. */
    private @Nullable SqlType commonType(Side value, List<Side> items) {
        List<Value> constants = new ArrayList<>(value.members);
        items.stream().filter(ComparisonBinder::isConstant).forEach(item -> constants.addAll(item.members));
        if (value.row || constants.size() <= 2) {
            return null;
        }
        try {
            return coercions.common("IN", constants).withoutModifiers();
        } catch (SqlException noCommonType) {
            return null;
        }
    }

    private static boolean isConstant(Side item) {
        return !item.row && !Scalars.contains(item.members.get(0).node(), Scalars::isColumn);
    }
}
