package io.frazil.sql.binder;

import io.frazil.core.plan.Expression;
import io.frazil.core.value.Datum;
import io.frazil.functions.FunctionKind;
import io.frazil.functions.SqlFunction;
import io.frazil.sql.algebra.Meaning;
import io.frazil.sql.algebra.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Takes the simplest expressions, which are calls over constants and parameters, to a plan without the planner. */
final class DirectExpressions {
    private final Binding binding;

    DirectExpressions(Binding binding) {
        this.binding = binding;
    }

    /** The value of {@code what}, which has to be known while binding. */
    Datum constant(Value value, String what) {
        if (of(value.node()) instanceof Expression.Literal literal) {
            return literal.value();
        }
        throw Errors.unsupported(value.position(), what + " that is not a constant");
    }

    /** The expression with its constant parts folded, or null if it is not that simple. */
    @Nullable
    Expression of(RexNode node) {
        if (node instanceof RexDynamicParam parameter) {
            return new Expression.Parameter(parameter.getIndex(), Scalars.typeOf(node));
        }
        Meaning meaning = Meaning.of(node);
        if (meaning instanceof Meaning.Constant constant) {
            return new Expression.Literal(constant.value());
        }
        if (meaning instanceof Meaning.Now) {
            return new Expression.Now();
        }
        return meaning instanceof Meaning.Function function
                ? call(binding.functions().function(function.id()), node)
                : null;
    }

    private @Nullable Expression call(SqlFunction function, RexNode node) {
        if (function.kind() != FunctionKind.SCALAR) {
            return null;
        }
        List<Expression> operands = new ArrayList<>();
        List<Datum> constants = new ArrayList<>();
        for (RexNode operand : Scalars.operands(node)) {
            Expression direct = of(operand);
            if (direct == null) {
                return null;
            }
            operands.add(direct);
            if (direct instanceof Expression.Literal literal) {
                constants.add(literal.value());
            }
        }
        if (constants.size() < operands.size() || !function.volatility().isRepeatable()) {
            return new Expression.Call(function.id(), operands, Scalars.typeOf(node));
        }
        return new Expression.Literal(binding.functions()
                .call(
                        function.id(),
                        constants,
                        Scalars.typeOf(node),
                        binding.catalog().zone()));
    }
}
