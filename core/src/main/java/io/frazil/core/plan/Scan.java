package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of a table, view, source or sink.
 *
 * @param relation the relation's identifier in the catalog
 * @param seek in an ad-hoc query, how to read less than all of it
 */
public record Scan(
        long relation,
        List<Integer> columns,
        List<SqlType> types,
        @Nullable Seek seek) implements PlanNode {
    public Scan(long relation, List<Integer> columns, List<SqlType> types) {
        this(relation, columns, types, null);
    }

    public Scan with(@Nullable Seek other) {
        return new Scan(relation, columns, types, other);
    }

    @Override
    public List<Expression> expressions() {
        return seek == null ? List.of() : seek.expressions();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of();
    }
}
