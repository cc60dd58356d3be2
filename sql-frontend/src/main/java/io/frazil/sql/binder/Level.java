package io.frazil.sql.binder;

import io.frazil.sql.algebra.Aggregation;
import io.frazil.sql.algebra.Over;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What one query collects while its expressions are bound. The maps give the column that will hold each call. */
final class Level {
    /** Every FROM item so far, visible or not. */
    final List<Range> ranges = new ArrayList<>();

    /** The places where columns of FROM were named, outside aggregates. */
    final List<Use> uses = new ArrayList<>();

    final Map<Aggregation, Value> aggregates = new LinkedHashMap<>();
    final Map<List<RexNode>, Value> groupingMasks = new LinkedHashMap<>();
    final Map<Over, Value> windowCalls = new LinkedHashMap<>();

    /** The direct arguments of ordered-set aggregates, which must be the same throughout a group. */
    final List<RexNode> directArguments = new ArrayList<>();

    /** The entries of the WINDOW clause, each merged with the one that it builds on. */
    final Map<String, Window> windows = new HashMap<>();

    /** The subqueries so far by their text, each with the name that it gives an output column. */
    final Map<String, Column> subqueries = new HashMap<>();

    boolean hasSetCalls;

    /** A place where a column was named. */
    record Use(RexNode value, int position, boolean inSubquery) {}

    /** Whether a column is one of FROM, or one that this query computes. */
    boolean owns(RexNode column) {
        return ranges.stream().anyMatch(range -> range.holds(column))
                || aggregateIn(column) != null
                || windowCallIn(column) != null;
    }

    /** An aggregate or GROUPING call of this query that {@code node} uses. */
    @Nullable
    Value aggregateIn(RexNode node) {
        Value aggregate = usedBy(node, aggregates.values());
        return aggregate != null ? aggregate : usedBy(node, groupingMasks.values());
    }

    @Nullable
    Value windowCallIn(RexNode node) {
        return usedBy(node, windowCalls.values());
    }

    private static @Nullable Value usedBy(RexNode node, Iterable<Value> calls) {
        for (Value call : calls) {
            if (Scalars.contains(node, call.node()::equals)) {
                return call;
            }
        }
        return null;
    }
}
