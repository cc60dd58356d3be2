package io.frazil.sql.binder;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.functions.FunctionIds;
import io.frazil.sql.algebra.Aggregation;
import io.frazil.sql.algebra.Grouping;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.Scalars;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Groups the rows of one query, and moves the expressions that are computed afterwards from rows to groups. */
final class Grouper {
    private final Scope scope;
    private final Level level;
    private final Relation input;
    private final Set<RexNode> inputColumns;
    private final List<Set<RexNode>> sets;

    /** The column of each key's expression. */
    private final Map<RexNode, RexNode> keys = new LinkedHashMap<>();

    /** The keys that were not written, because a primary key that was determines them. */
    private final Set<RexNode> dependents = new HashSet<>();

    Grouper(Scope scope, Relation input, List<Set<RexNode>> sets) {
        this.scope = scope;
        this.level = scope.level();
        this.input = input;
        this.inputColumns = Set.copyOf(input.columns());
        this.sets = sets;
        sets.forEach(set -> set.forEach(this::columnOf));
    }

    /** As {@link #overGroups}, for an output, which is a key even if it is a constant. */
    RexNode output(RexNode expression) {
        RexNode key = keys.get(expression);
        return key != null ? key : overGroups(expression);
    }

    /** The same expression over groups. Refuses a column that has no one value in a group. */
    RexNode overGroups(RexNode expression) {
        return Scalars.rewrite(expression, this::replacement);
    }

    /** The groups. Call it after {@link #overGroups}, which may add keys. */
    Relation groups() {
        level.directArguments.forEach(this::overGroups);
        Map<RexNode, List<RexNode>> masks = new LinkedHashMap<>();
        level.groupingMasks.forEach((arguments, mask) -> masks.put(
                mask.node(),
                arguments.stream().map(argument -> writtenKey(argument, mask)).toList()));
        Map<RexNode, Aggregation> aggregates = new LinkedHashMap<>();
        level.aggregates.forEach((call, column) -> aggregates.put(column.node(), call));

        SetExpansion expansion = SetExpansion.of(scope, input, new ArrayList<>(keys.keySet()));
        Map<RexNode, RexNode> expressions = new LinkedHashMap<>();
        for (RexNode column : keys.values()) {
            expressions.put(column, expansion.values().get(expressions.size()));
        }
        List<Set<RexNode>> columnSets = sets.stream().map(this::columnsOf).toList();
        return scope.algebra().group(expansion.rows(), new Grouping(expressions, columnSets, aggregates, masks));
    }

    private Set<RexNode> columnsOf(Set<RexNode> set) {
        return keys.keySet().stream()
                .filter(key -> set.contains(key) || dependents.contains(key))
                .map(this::columnOf)
                .collect(toSet());
    }

    private RexNode columnOf(RexNode key) {
        return keys.computeIfAbsent(key, unused -> scope.algebra().newColumn(Scalars.typeOf(key)));
    }

    private @Nullable RexNode replacement(RexNode part) {
        // A constant inside an expression stays a constant even if it is also a key.
        if (Scalars.valueOf(part) != null) {
            return part;
        }
        RexNode key = keys.get(part);
        if (key != null) {
            return key;
        }
        if (!inputColumns.contains(part)) {
            return absorbedKey(part);
        }
        if (!isDetermined(part)) {
            throw ungrouped(part);
        }
        dependents.add(part);
        return columnOf(part);
    }

    /** Finds a key that the expression around it has absorbed: nested ANDs or ORs merge, and so do relabellings. */
    private @Nullable RexNode absorbedKey(RexNode part) {
        boolean relabelled = isRelabelled(part);
        if (!relabelled && !part.isA(SqlKind.AND) && !part.isA(SqlKind.OR)) {
            return null;
        }
        List<RexNode> operands = Scalars.operands(part);
        for (RexNode key : List.copyOf(keys.keySet())) {
            boolean alike = relabelled ? isRelabelled(key) : key.isA(part.getKind());
            int start = alike ? Collections.indexOfSubList(operands, Scalars.operands(key)) : -1;
            if (start >= 0) {
                List<RexNode> merged = new ArrayList<>(operands);
                merged.subList(start, start + Scalars.operands(key).size()).clear();
                merged.add(start, columnOf(key));
                return overGroups(Scalars.withOperands(part, merged));
            }
        }
        return null;
    }

    private static boolean isRelabelled(RexNode node) {
        return FunctionIds.RELABEL.equals(Scalars.functionOf(node));
    }

    private boolean isDetermined(RexNode column) {
        return level.ranges.stream().anyMatch(range -> {
            List<RexNode> key =
                    range.table() == null ? List.of() : range.table().primaryKey();
            return !key.isEmpty() && range.holds(column) && sets.stream().allMatch(set -> set.containsAll(key));
        });
    }

    private RexNode writtenKey(RexNode argument, Value mask) {
        if (sets.stream().noneMatch(set -> set.contains(argument))) {
            throw Errors.at(
                    mask.position(),
                    SqlState.GROUPING_ERROR,
                    "arguments to GROUPING must be grouping expressions of the associated query level");
        }
        return requireNonNull(keys.get(argument));
    }

    private SqlException ungrouped(RexNode column) {
        Level.Use use = level.uses.stream()
                .filter(candidate -> Scalars.contains(candidate.value(), column::equals))
                .findFirst()
                .orElse(new Level.Use(column, 0, false));
        String name = Errors.quote(nameOf(column));
        return Errors.at(
                use.position(),
                SqlState.GROUPING_ERROR,
                use.inSubquery()
                        ? "subquery uses ungrouped column " + name + " from outer query"
                        : "column " + name + " must appear in the GROUP BY clause or be used in an aggregate function");
    }

    private String nameOf(RexNode node) {
        for (Range range : level.ranges) {
            for (Column column : range.columns()) {
                if (Scalars.contains(column.node(), node::equals)) {
                    return (range.name() == null ? "" : range.name() + ".") + column.name();
                }
            }
        }
        return "*";
    }
}
