package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.sql.syntax.GroupBy;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/** Turns a GROUP BY clause into the sets of expressions that it stands for. */
final class GroupingSets {
    private static final int MAX_SETS = 4096;
    private static final int MAX_CUBE_DIMENSIONS = 12;

    private final Scope scope;
    private final SelectList list;

    GroupingSets(Scope scope, SelectList list) {
        this.scope = scope.in(Clause.GROUP_BY);
        this.list = list;
    }

    /** Without a clause, there is one set of no keys. */
    List<Set<RexNode>> bind(GroupBy clause) {
        List<Set<RexNode>> sets = List.of(Set.of());
        for (GroupBy.Element element : clause.elements()) {
            sets = product(sets, sets(element));
        }
        return clause.distinct() ? sets.stream().distinct().toList() : sets;
    }

    private List<Set<RexNode>> sets(GroupBy.Element element) {
        if (element instanceof GroupBy.Keys keys) {
            return List.of(keys(keys));
        }
        if (element instanceof GroupBy.Cube cube) {
            return cube(cube);
        }
        List<Set<RexNode>> sets = new ArrayList<>();
        if (element instanceof GroupBy.Rollup rollup) {
            requireCount(rollup.levels().size());
            sets.add(Set.of());
            for (GroupBy.Keys level : rollup.levels()) {
                sets.add(0, union(sets.get(0), keys(level)));
            }
            return sets;
        }
        for (GroupBy.Element member : ((GroupBy.Sets) element).elements()) {
            sets.addAll(sets(member));
            requireCount(sets.size());
        }
        return sets;
    }

    private List<Set<RexNode>> cube(GroupBy.Cube cube) {
        if (cube.dimensions().size() > MAX_CUBE_DIMENSIONS) {
            throw Errors.at(
                    cube.position(),
                    SqlState.TOO_MANY_COLUMNS,
                    "CUBE is limited to " + MAX_CUBE_DIMENSIONS + " elements");
        }
        List<Set<RexNode>> sets = List.of(Set.of());
        for (GroupBy.Keys dimension : cube.dimensions()) {
            sets = product(sets, List.of(keys(dimension), Set.of()));
        }
        return sets;
    }

    private Set<RexNode> keys(GroupBy.Keys written) {
        Set<RexNode> keys = new LinkedHashSet<>();
        for (Term term : written.keys()) {
            RexNode key = list.key(term, scope);
            Value aggregate = scope.level().aggregateIn(key);
            if (aggregate != null) {
                Clause.GROUP_BY.require(Clause.Feature.AGGREGATE, aggregate.position());
            }
            Value window = scope.level().windowCallIn(key);
            if (window != null) {
                Clause.GROUP_BY.require(Clause.Feature.WINDOW, window.position());
            }
            keys.add(key);
        }
        return keys;
    }

    private static List<Set<RexNode>> product(List<Set<RexNode>> left, List<Set<RexNode>> right) {
        requireCount(left.size() * right.size());
        List<Set<RexNode>> sets = new ArrayList<>();
        for (Set<RexNode> first : left) {
            right.forEach(second -> sets.add(union(first, second)));
        }
        return sets;
    }

    private static Set<RexNode> union(Set<RexNode> first, Set<RexNode> second) {
        Set<RexNode> union = new LinkedHashSet<>(first);
        union.addAll(second);
        SelectList.requireWidth(union.size());
        return union;
    }

    private static void requireCount(int sets) {
        if (sets > MAX_SETS) {
            throw Errors.at(
                    0, SqlState.STATEMENT_TOO_COMPLEX, "too many grouping sets present (maximum " + MAX_SETS + ")");
        }
    }
}
