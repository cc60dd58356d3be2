package io.frazil.sql.binder;

import io.frazil.sql.algebra.Algebra;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What can be named from one place in a statement.
 *
 * @param outer the place in the enclosing query where this query stands
 * @param ranges the FROM items of this query that are visible here
 * @param tables the WITH queries of this level
 */
record Scope(
        Binding binding,
        @Nullable Scope outer,
        Level level,
        List<Range> ranges,
        Clause clause,
        Map<String, CommonTable> tables) {
    static Scope root(Binding binding) {
        return new Scope(binding, null, new Level(), List.of(), Clause.SELECT, Map.of());
    }

    /** The scope of a query that stands here. */
    Scope inner() {
        return new Scope(binding, this, new Level(), List.of(), Clause.SELECT, Map.of());
    }

    Scope in(Clause other) {
        return new Scope(binding, outer, level, ranges, other, tables);
    }

    Scope seeing(List<Range> visible) {
        return new Scope(binding, outer, level, visible, clause, tables);
    }

    Scope withTables(Map<String, CommonTable> named) {
        return new Scope(binding, outer, level, ranges, clause, named);
    }

    @Nullable
    CommonTable table(String name) {
        CommonTable table = tables.get(name);
        return table != null || outer == null ? table : outer.table(name);
    }

    Algebra algebra() {
        return binding.algebra();
    }

    Coercions coercions() {
        return binding.coercions();
    }
}
