package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Comparison;
import io.frazil.core.type.SqlType;
import io.frazil.functions.CastContext;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.SortItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/** Binds {@code rank(…) WITHIN GROUP} and its kin, as counts of the rows that sort before the imagined one. */
final class HypotheticalRanks {
    private static final Set<String> NAMES = Set.of("rank", "dense_rank", "percent_rank", "cume_dist");

    private final Coercions coercions;
    private final AggregateBinder aggregates;
    private final FunctionCall call;
    private final List<RexNode> imagined = new ArrayList<>();
    private final List<RexNode> keys = new ArrayList<>();

    /** The arguments are the direct ones and then the keys of WITHIN GROUP. */
    HypotheticalRanks(Scope scope, AggregateBinder aggregates, FunctionCall call, List<Value> arguments) {
        this.coercions = scope.coercions();
        this.aggregates = aggregates;
        this.call = call;
        int width = call.aggregation().order().size();
        if (arguments.size() != 2 * width) {
            throw Errors.at(
                    call.position(),
                    SqlState.UNDEFINED_FUNCTION,
                    "function " + call.name() + " needs one argument for each ordering column");
        }
        if (call.over() != null) {
            throw Errors.unsupported(call.position(), "OVER for ordered-set aggregate " + call.name());
        }
        for (int i = 0; i < width; i++) {
            Value value = arguments.get(i).repeatable();
            Value key = arguments.get(width + i).repeatable();
            if (Scalars.columnsOf(value.node()).stream().anyMatch(scope.level()::owns)) {
                throw Errors.unsupported(value.position(), "a column as a direct argument of " + call.name());
            }
            SqlType type = coercions.common("WITHIN GROUP", List.of(key, value));
            imagined.add(coercions.implicit(value, type));
            keys.add(coercions.implicit(key, type));
        }
    }

    static boolean isHypothetical(FunctionCall call) {
        return call.aggregation().withinGroup() && NAMES.contains(call.name().name());
    }

    RexNode bind() {
        return switch (call.name().name()) {
            case "rank" -> plusOne(count(before(Scalars.FALSE), false));
            case "dense_rank" -> plusOne(count(before(Scalars.FALSE), true));
            case "cume_dist" -> ratio(plusOne(count(before(Scalars.TRUE), false)), plusOne(count(Scalars.TRUE, false)));
            default -> {
                RexNode all = count(Scalars.TRUE, false);
                RexNode any = Scalars.compare(Comparison.GREATER, all, Scalars.bigint(0));
                RexNode divisor = Scalars.caseWhen(List.of(any), List.of(all), Scalars.bigint(1), SqlType.INT8);
                yield ratio(count(before(Scalars.FALSE), false), divisor);
            }
        };
    }

    /** Whether a row sorts before the imagined one. For a peer of it, that is {@code ifPeer}. */
    private RexNode before(RexNode ifPeer) {
        List<RexNode> differs = new ArrayList<>();
        List<RexNode> results = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            SortItem item = call.aggregation().order().get(i);
            RexNode key = keys.get(i);
            RexNode value = imagined.get(i);
            differs.add(Scalars.not(Scalars.compare(Comparison.NOT_DISTINCT, key, value)));
            results.add(Scalars.or(List.of(
                    Scalars.isNull(item.nullsFirst() ? key : value),
                    Scalars.compare(item.descending() ? Comparison.GREATER : Comparison.LESS, key, value))));
        }
        return Scalars.caseWhen(differs, results, ifPeer, SqlType.BOOLEAN);
    }

    private RexNode count(RexNode condition, boolean distinct) {
        return aggregates.count(call, Structs.anonymous(keys), distinct, condition);
    }

    private RexNode plusOne(RexNode count) {
        return coercions.operator("+", List.of(value(count), value(Scalars.bigint(1))), call.position());
    }

    private RexNode ratio(RexNode dividend, RexNode divisor) {
        RexNode exact = coercions.cast(value(dividend), SqlType.FLOAT8, CastContext.IMPLICIT);
        return coercions.operator("/", List.of(value(exact), value(divisor)), call.position());
    }

    private Value value(RexNode node) {
        return new Value(node, call.position());
    }
}
