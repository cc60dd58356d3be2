package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/**
 * Some columns of a table, view, source or sink.
 *
 * @param relation the relation's identifier in the catalog
 * @param keyPrefix in an ad-hoc query, expressions without input columns that the leading columns of the relation's key
 *     equal in every wanted row. It only narrows the read: a filter above still applies the condition
 */
public record Scan(long relation, List<Integer> columns, List<SqlType> types, List<Expression> keyPrefix)
        implements PlanNode {
    @Override
    public List<PlanNode> inputs() {
        return List.of();
    }
}
