package io.frazil.planner.analysis;

import io.frazil.core.plan.Join.Kind;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.SqlFunction;
import io.frazil.functions.Volatility;
import io.frazil.sql.algebra.Meaning;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.DependentJoinNode;
import io.frazil.sql.algebra.node.ExpandNode;
import io.frazil.sql.algebra.node.JoinNode;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Says which expressions it matters where and how often they are evaluated. */
public final class Effects {
    private static final Set<String> PATTERN_MATCHES = Set.of("~~", "!~~", "~~*", "!~~*", "~", "!~", "~*", "!~*");
    private static final Set<String> TAKE_A_UNIT = Set.of("date_trunc", "date_part", "extract", "timezone");

    private final FunctionRegistry functions;

    public Effects(FunctionRegistry functions) {
        this.functions = functions;
    }

    /** The function that {@code expression} calls, if it is such a call. */
    public @Nullable SqlFunction functionOf(RexNode expression) {
        String id = Scalars.functionOf(expression);
        return id == null ? null : functions.function(id);
    }

    /** Whether {@code expression} may be evaluated earlier, again, and on rows that would not have reached it. */
    public boolean isSafe(RexNode expression) {
        return !Scalars.contains(expression, part -> isVolatileCall(part) || isFailingCall(part));
    }

    public boolean areSafe(List<RexNode> expressions) {
        return expressions.stream().allMatch(this::isSafe);
    }

    public boolean isVolatile(RexNode expression) {
        return Scalars.contains(expression, this::isVolatileCall);
    }

    public boolean anyVolatile(List<RexNode> expressions) {
        return expressions.stream().anyMatch(this::isVolatile);
    }

    /** Whether some input could make an operator of the tree raise an error. */
    public boolean canFail(RelNode root) {
        return Trees.contains(
                root,
                node -> node instanceof ExpandNode
                        || (node instanceof JoinNode join && join.kind() == Kind.SINGLE)
                        || (node instanceof DependentJoinNode dependent && dependent.kind() == Kind.SINGLE)
                        || !areSafe(Trees.expressions(node)));
    }

    public static boolean usesNow(RexNode expression) {
        return Scalars.contains(expression, part -> Meaning.of(part) instanceof Meaning.Now);
    }

    public static boolean isInteger(RexNode expression) {
        return Scalars.typeOf(expression).kind().isInteger();
    }

    public static boolean isTime(RexNode expression) {
        return Scalars.typeOf(expression).kind().isDated();
    }

    private boolean isVolatileCall(RexNode part) {
        SqlFunction function = functionOf(part);
        return function != null && function.volatility() == Volatility.VOLATILE;
    }

    private boolean isFailingCall(RexNode part) {
        SqlFunction function = functionOf(part);
        return function != null && function.canFail() && !isHarmless(function.name(), part);
    }

    /**
     * Whether a call that can fail does so for all rows or none, or only at the far ends of the calendar or of numeric.
     * No query guards against that, and these calls are too common to keep above joins.
     */
    private static boolean isHarmless(String name, RexNode call) {
        List<RexNode> operands = Scalars.operands(call);
        if (Positions.isRowIndependent(call)) {
            return usesNow(call) || Scalars.contains(call, RexDynamicParam.class::isInstance);
        }
        RexNode first = operands.get(0);
        if (operands.size() == 1) {
            return isTime(call) && isTime(first);
        }
        RexNode second = operands.get(1);
        boolean numeric = Scalars.typeOf(call).kind() == TypeKind.NUMERIC;
        return switch (name) {
            case "+", "-" -> numeric || (isTime(call) && Positions.isRowIndependent(second));
            case "*" -> numeric;
            case "/", "%" -> isInteger(call) && isPositive(second);
            default ->
                (PATTERN_MATCHES.contains(name) && Positions.isRowIndependent(second))
                        || (TAKE_A_UNIT.contains(name) && Positions.isRowIndependent(first));
        };
    }

    private static boolean isPositive(RexNode integer) {
        Datum value = Scalars.valueOf(integer);
        return value != null && !value.isNull() && value.toCell().getLong() > 0;
    }
}
