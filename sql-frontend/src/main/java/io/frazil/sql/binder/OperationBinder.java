package io.frazil.sql.binder;

import io.frazil.core.plan.Comparison;
import io.frazil.core.type.TypeKind;
import io.frazil.functions.Resolution;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.Operation;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;

/** Binds logic, tests and operators. */
final class OperationBinder {
    private final TermBinder terms;
    private final Coercions coercions;

    OperationBinder(TermBinder terms) {
        this.terms = terms;
        this.coercions = terms.scope().coercions();
    }

    static RexNode negatedIf(boolean negated, RexNode condition) {
        return negated ? Scalars.not(condition) : condition;
    }

    RexNode bind(Operation operation) {
        if (operation instanceof Operation.Trailing trailing) {
            return trailing(trailing);
        }
        if (operation instanceof Operation.And and) {
            return Scalars.and(conditions(and.operands(), "AND"));
        }
        if (operation instanceof Operation.Or or) {
            return Scalars.or(conditions(or.operands(), "OR"));
        }
        if (operation instanceof Operation.Not not) {
            return Scalars.not(coercions.condition(terms.bind(not.operand()), "NOT"));
        }
        Operation.Prefix prefix = (Operation.Prefix) operation;
        return coercions.operator(prefix.symbol(), List.of(terms.bind(prefix.operand())), prefix.position());
    }

    private RexNode trailing(Operation.Trailing operation) {
        if (operation instanceof Operation.IsNull test) {
            return nullTest(terms.bind(test.left()), test.negated());
        }
        if (operation instanceof Operation.IsTruth test) {
            return truthTest(test);
        }
        if (operation instanceof Operation.OverArray quantified) {
            return overArray(quantified);
        }
        if (operation instanceof Operation.Infix infix && ComparisonBinder.comparison(infix.symbol()) == null) {
            List<Value> operands = List.of(terms.bind(infix.left()), terms.bind(infix.right()));
            return coercions.operator(infix.symbol(), operands, infix.position());
        }
        return new ComparisonBinder(terms, operation.position()).bind(operation);
    }

    private List<RexNode> conditions(List<Term> operands, String construct) {
        List<RexNode> conditions = new ArrayList<>(operands.size());
        for (Term operand : operands) {
            conditions.add(coercions.condition(terms.bind(operand), construct));
        }
        return conditions;
    }

    /** A row is null if all its fields are, and not null if none is. */
    private RexNode nullTest(Value operand, boolean negated) {
        if (operand.is(TypeKind.UNKNOWN) && operand.node() instanceof RexDynamicParam parameter) {
            throw Parameters.undetermined(parameter.getIndex()).at(operand.position());
        }
        List<RexNode> parts = operand.is(TypeKind.STRUCT)
                ? Column.nodes(Structs.members(operand))
                : List.of(coercions.settled(operand));
        return Scalars.and(parts.stream()
                .map(part -> negatedIf(negated, Scalars.isNull(part)))
                .toList());
    }

    private RexNode truthTest(Operation.IsTruth test) {
        Boolean truth = test.truth();
        String word = truth == null ? "UNKNOWN" : truth ? "TRUE" : "FALSE";
        RexNode operand = coercions.condition(terms.bind(test.left()), (test.negated() ? "IS NOT " : "IS ") + word);
        return negatedIf(
                test.negated(),
                truth == null
                        ? Scalars.isNull(operand)
                        : Scalars.compare(Comparison.NOT_DISTINCT, operand, truth ? Scalars.TRUE : Scalars.FALSE));
    }

    private RexNode overArray(Operation.OverArray operation) {
        Value left = terms.bind(operation.left());
        Value array = terms.bind(operation.array());
        Resolution resolution = Errors.pointingAt(
                operation.position(),
                () -> terms.scope()
                        .binding()
                        .functions()
                        .resolveQuantified(operation.symbol(), operation.all(), left.type(), array.type()));
        return coercions.call(resolution, List.of(left, array));
    }
}
