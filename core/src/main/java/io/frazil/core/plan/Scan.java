package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of a table, view, source or sink.
 *
 * @param relation the relation's identifier in the catalog
 * @param seek in an ad-hoc query, how to read less than all of it
 * @param history in an ad-hoc query of a relation in an Iceberg table, what of that table to read
 */
public record Scan(
        long relation,
        List<Integer> columns,
        List<SqlType> types,
        @Nullable Seek seek,
        @Nullable History history) implements PlanNode {
    public Scan(long relation, List<Integer> columns, List<SqlType> types) {
        this(relation, columns, types, null, null);
    }

    public Scan with(@Nullable Seek other) {
        return new Scan(relation, columns, types, other, history);
    }

    public Scan withHistory(@Nullable History other) {
        return new Scan(relation, columns, types, seek, other);
    }

    @Override
    public List<Expression> expressions() {
        if (history != null && history.version() != null) {
            return List.of(history.version());
        }
        return seek == null ? List.of() : seek.expressions();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of();
    }
}
