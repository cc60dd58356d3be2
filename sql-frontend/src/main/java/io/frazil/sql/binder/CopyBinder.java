package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.StoredRelation;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.syntax.Modification;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Transfer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Binds one COPY FROM. */
final class CopyBinder {
    private final Binding binding;
    private final Transfer.CopyFrom statement;
    private final TargetTable target;

    CopyBinder(Binding binding, Transfer.CopyFrom statement) {
        this.binding = binding;
        this.statement = statement;
        target = new TargetTable(binding, new Modification.Target(statement.table(), null), Privilege.INSERT);
    }

    BoundCopy bind() {
        Errors.refuseRepeatedColumns(statement.columns());
        List<Integer> columns = statement.columns().isEmpty()
                ? IntStream.range(0, target.width())
                        .filter(index -> !target.column(index).hidden()
                                && target.column(index).generated() == null)
                        .boxed()
                        .toList()
                : statement.columns().stream().map(this::named).toList();
        boolean plain = statement.where() == null
                && !NewRows.needCompleting(target.layout())
                && IntStream.range(0, target.width())
                        .allMatch(index ->
                                columns.contains(index) || !target.column(index).hasDefault());
        return new BoundCopy(
                target.relation(), columns, plain ? null : completion(columns).node());
    }

    private int named(Name column) {
        int index = target.indexOf(column);
        if (target.column(index).generated() != null) {
            throw Errors.at(
                            0,
                            SqlState.INVALID_COLUMN_REFERENCE,
                            "column " + Errors.quote(column.text()) + " is a generated column")
                    .withDetail("Generated columns cannot be used in COPY.");
        }
        return index;
    }

    private Relation completion(List<Integer> columns) {
        List<SqlType> types = new ArrayList<>();
        columns.forEach(index -> types.add(target.column(index).type()));
        types.add(SqlType.INT8);
        Relation received =
                binding.algebra().scan(new StoredRelation(BoundCopy.RECEIVED_ROWS, types, Set.of(), List.of(), true));
        List<RexNode> values = new ArrayList<>(List.of(received.columns().get(columns.size())));
        for (int index = 0; index < target.width(); index++) {
            int position = columns.indexOf(index);
            values.add(
                    position < 0 ? target.defaultOf(index) : received.columns().get(position));
        }
        Relation rows = binding.algebra().project(received, values);
        Range row = target.range(rows.columns().subList(1, values.size()));
        RexNode condition =
                TermBinder.condition(statement.where(), Scope.root(binding).seeing(List.of(row)), Clause.COPY);
        rows = binding.algebra().filter(rows, condition);
        return new NewRows(binding, target).complete(rows, rows.columns());
    }
}
