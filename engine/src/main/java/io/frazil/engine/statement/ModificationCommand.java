package io.frazil.engine.statement;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Plan;
import io.frazil.core.session.Result;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.engine.access.Securable;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.Names;
import io.frazil.engine.statement.table.TableWriter;
import io.frazil.engine.system.RowBuffer;
import io.frazil.executor.query.Query;
import io.frazil.planner.Planned;
import io.frazil.planner.PlannedModification;
import io.frazil.planner.PlannedQuery;
import io.frazil.sql.binder.BoundModification;
import io.frazil.sql.binder.BoundModification.Kind;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.syntax.Modification;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE or DELETE: a query whose rows are written to the transaction. */
final class ModificationCommand extends PlannedCommand {
    private final PlannedModification plan;
    private final Query rows;
    private final @Nullable Query conflictUpdate;
    private final @Nullable Query returning;
    private final List<SqlType> types;
    private final boolean brief;

    private ModificationCommand(Planned<PlannedModification> planned, Names names, Execution execution) {
        super(planned, names, execution);
        plan = planned.body();
        rows = execution.compile(plan.rows());
        PlannedModification.OnConflict onConflict = plan.onConflict();
        conflictUpdate =
                onConflict == null || onConflict.update() == null ? null : execution.compile(onConflict.update());
        returning = plan.returning() == null
                ? null
                : execution.compile(plan.returning().plan());
        types = plan.target().layout().types();
        brief = conflictUpdate == null
                && returning == null
                && Brevity.holdsFor(plan.rows(), execution.services().functions());
    }

    static PlannedCommand prepare(Modification modification, Preparation preparation) {
        Execution execution = preparation.execution();
        Names names = execution.names();
        return new ModificationCommand(
                execution.services().planner().modification(modification, names, preparation.declaredTypes()),
                names,
                execution);
    }

    @Override
    List<Plan> plans() {
        List<Plan> plans = new ArrayList<>(List.of(plan.rows()));
        Optional.ofNullable(plan.onConflict())
                .map(PlannedModification.OnConflict::update)
                .ifPresent(plans::add);
        Optional.ofNullable(plan.returning()).map(PlannedQuery::plan).ifPresent(plans::add);
        return plans;
    }

    @Override
    Optional<String> heading() {
        return Optional.of(plan.kind() + " on " + plan.target().name());
    }

    @Override
    public Optional<List<Field>> columns() {
        return Optional.ofNullable(plan.returning()).map(PlannedQuery::fields);
    }

    @Override
    public OptionalLong writtenTable() {
        return OptionalLong.of(plan.target().id());
    }

    @Override
    public boolean isBrief() {
        return brief;
    }

    @Override
    public Result run(Execution execution, List<Datum> parameters) {
        return run(rows, execution, parameters);
    }

    @Override
    Result run(Query main, Execution execution, List<Datum> parameters) {
        RowBuffer affected = new RowBuffer(types);
        boolean removesRows = plan.kind() != Kind.INSERT || conflictUpdate != null;
        long count;
        try (TableWriter writer = new TableWriter(
                        plan.kind().name(),
                        plan.target(),
                        removesRows,
                        returning == null ? null : affected,
                        execution);
                BatchCursor cursor = execution.open(main, parameters)) {
            cursor.drainTo(batch -> write(batch, writer, execution, parameters));
            count = writer.count();
        } catch (SqlException e) {
            // The detail of a violation shows the whole row.
            Securable table = Securable.relation(plan.target().id());
            throw execution.authority().rights().has(Privilege.SELECT, table) ? e : e.withDetail(null);
        }
        String tag = (plan.kind() == Kind.INSERT ? "INSERT 0" : plan.kind().name()) + " " + count;
        if (returning == null) {
            return new Result.Done(tag);
        }
        // Computed now, so that an error in RETURNING undoes the statement.
        RowBuffer result = new RowBuffer(Field.types(columns().orElseThrow()));
        try (BatchCursor cursor =
                execution.open(returning, parameters, Map.of(BoundModification.AFFECTED_ROWS, affected))) {
            cursor.drainTo(result::addAll);
        }
        return new Result.Rows(result.scan(execution.allocator()), tag, false);
    }

    private void write(Batch batch, TableWriter writer, Execution execution, List<Datum> parameters) {
        Query update = conflictUpdate;
        PlannedModification.OnConflict onConflict = plan.onConflict();
        if (plan.kind() == Kind.DELETE) {
            writer.delete(batch);
        } else if (plan.kind() == Kind.UPDATE) {
            writer.update(batch);
        } else if (onConflict == null) {
            writer.insert(batch);
        } else if (update == null) {
            writer.insert(batch, onConflict.arbiters(), (holder, proposed, row) -> {});
        } else {
            writer.insert(batch, onConflict.arbiters(), (holder, proposed, row) -> {
                Map<Long, RowBuffer> conflict =
                        Map.of(BoundModification.CONFLICTS, writer.conflict(holder, proposed, row));
                try (BatchCursor changes = execution.open(update, parameters, conflict)) {
                    changes.drainTo(writer::update);
                }
            });
        }
    }
}
