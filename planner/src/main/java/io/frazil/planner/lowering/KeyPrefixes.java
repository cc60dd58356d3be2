package io.frazil.planner.lowering;

import io.frazil.core.value.Datum;
import io.frazil.planner.analysis.Constants;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.ScanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Finds the parts of a stored relation that a condition can match, by the leading columns of its key. */
final class KeyPrefixes {
    private static final int MAX_LOOKUPS = 100;

    private KeyPrefixes() {}

    /** Prefixes that no row has two of. One empty prefix is the whole relation. */
    static List<List<RexNode>> of(ScanNode scan, RexNode condition) {
        Map<Integer, RexNode> fixed = Constants.in(condition);
        List<RexNode> prefix = new ArrayList<>();
        for (int keyColumn : scan.relation().key()) {
            int column = scan.columns().indexOf(keyColumn);
            RexNode value = fixed.get(column);
            if (value == null) {
                List<RexNode> choices = choices(column, condition);
                return choices.isEmpty()
                        ? List.of(prefix)
                        : choices.stream()
                                .map(choice -> Nodes.concat(prefix, List.of(choice)))
                                .toList();
            }
            prefix.add(value);
        }
        return List.of(prefix);
    }

    /** The distinct constants of a short IN list on {@code column}, in key order, if there is one. */
    private static List<RexNode> choices(int column, RexNode condition) {
        for (RexNode conjunct : Scalars.conjuncts(condition)) {
            List<RexNode> alternatives = Scalars.operands(conjunct);
            if (conjunct.isA(SqlKind.OR) && alternatives.size() <= MAX_LOOKUPS) {
                List<Datum> values = alternatives.stream()
                        .map(alternative -> Constants.in(alternative).get(column))
                        .filter(Objects::nonNull)
                        .map(Scalars::valueOf)
                        .filter(Objects::nonNull)
                        .toList();
                if (values.size() == alternatives.size()) {
                    Set<Datum> distinct = new TreeSet<>(Constants::compare);
                    distinct.addAll(values);
                    return distinct.stream().map(Scalars::constant).toList();
                }
            }
        }
        return List.of();
    }
}
