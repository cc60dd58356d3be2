package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.StoredRelation;
import io.frazil.sql.binder.BoundModification.Kind;
import io.frazil.sql.binder.BoundModification.QueryRows;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.catalog.UniqueKey;
import io.frazil.sql.syntax.FromItem;
import io.frazil.sql.syntax.Modification;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds one INSERT, UPDATE or DELETE. */
final class ModificationBinder {
    private final Modification statement;
    private final Scope scope;
    private final Binding binding;
    private final TargetTable target;

    /** The items of FROM or USING. */
    private List<Range> joined = List.of();

    ModificationBinder(Scope root, Modification statement) {
        this.statement = statement;
        this.scope = CommonTable.define(statement.with(), root);
        this.binding = root.binding();
        this.target = new TargetTable(binding, statement.target(), privilegeFor(statement));
    }

    private static Privilege privilegeFor(Modification statement) {
        if (statement instanceof Modification.Insert) {
            return Privilege.INSERT;
        }
        return statement instanceof Modification.Update ? Privilege.UPDATE : Privilege.DELETE;
    }

    BoundModification bind() {
        if (statement instanceof Modification.Insert insert) {
            BoundModification.Rows rows = new InsertBinder(scope, target, insert.columns()).bind(insert.source());
            BoundModification.OnConflict conflict =
                    insert.onConflict() == null ? null : onConflict(insert.onConflict());
            return new BoundModification(Kind.INSERT, target.relation(), rows, conflict, returning());
        }
        Source existing = target.existingRows();
        List<RexNode> old = existing.rows().columns();
        Relation rows;
        if (statement instanceof Modification.Update update) {
            rows = updated(matching(existing, update.from(), update.where()), old, update.assignments());
        } else {
            Modification.Delete delete = (Modification.Delete) statement;
            rows = binding.algebra()
                    .project(matching(existing, delete.using(), delete.where()).rows(), old);
        }
        Kind kind = statement instanceof Modification.Update ? Kind.UPDATE : Kind.DELETE;
        return new BoundModification(kind, target.relation(), new QueryRows(rows.node()), null, returning());
    }

    private Source matching(Source existing, List<FromItem> items, @Nullable Term where) {
        scope.level().ranges.addAll(existing.ranges());
        Source source = existing;
        if (!items.isEmpty()) {
            FromBinder from = new FromBinder(scope.seeing(Source.forbidden(existing.ranges())));
            Source others = from.bind(items);
            joined = others.ranges();
            source = from.product(existing, others);
        }
        RexNode condition = TermBinder.condition(where, scope.seeing(source.ranges()), Clause.WHERE);
        return new Source(binding.algebra().filter(source.rows(), condition), source.ranges());
    }

    private Relation updated(Source source, List<RexNode> old, List<Modification.Assignment> assignments) {
        List<RexNode> values = new ArrayList<>(old);
        values.addAll(new AssignmentBinder(scope.seeing(source.ranges()), target, old).bind(assignments));
        return new NewRows(binding, target).complete(source.rows(), values);
    }

    private BoundModification.OnConflict onConflict(Modification.OnConflict clause) {
        Set<Long> arbiters = arbiters(clause);
        if (clause.constraint() != null || !clause.columns().isEmpty()) {
            binding.catalog().require(Privilege.SELECT, target.relation().id());
        }
        if (clause.assignments().isEmpty()) {
            return new BoundModification.OnConflict(arbiters, null);
        }
        binding.catalog().require(Privilege.UPDATE, target.relation().id());
        target.requireChangeable();
        List<SqlType> types = new ArrayList<>(target.layout().types());
        types.addAll(target.layout().types());
        Relation pairs = fed(BoundModification.CONFLICTS, types);
        List<RexNode> old = pairs.columns().subList(0, target.width());
        Range excluded = target.range(pairs.columns().subList(target.width(), types.size()), new Name("excluded", 0));
        Source conflicts = new Source(pairs, List.of(target.range(old), excluded));
        return new BoundModification.OnConflict(
                arbiters,
                updated(matching(conflicts, List.of(), clause.where()), old, clause.assignments())
                        .node());
    }

    private Set<Long> arbiters(Modification.OnConflict clause) {
        Layout layout = target.layout();
        List<UniqueKey> keys =
                new ArrayList<>(binding.catalog().uniqueKeys(target.relation().id()));
        String keyName = layout.keyName();
        if (keyName != null) {
            keys.add(new UniqueKey(target.relation().id(), keyName, layout.key()));
        }
        Name constraint = clause.constraint();
        if (constraint != null) {
            keys.removeIf(key -> !key.name().equals(constraint.text()));
            if (keys.isEmpty()) {
                throw Errors.at(
                        0,
                        SqlState.UNDEFINED_OBJECT,
                        "constraint " + Errors.quote(constraint.text()) + " for table "
                                + Errors.quote(target.relation().name()) + " does not exist");
            }
        } else if (!clause.columns().isEmpty()) {
            Set<Integer> columns =
                    clause.columns().stream().map(target::indexOf).collect(Collectors.toSet());
            keys.removeIf(key -> !columns.equals(Set.copyOf(key.columns())));
            if (keys.isEmpty()) {
                throw Errors.at(
                        0,
                        SqlState.INVALID_COLUMN_REFERENCE,
                        "there is no unique or exclusion constraint matching the ON CONFLICT specification");
            }
        } else if (!clause.assignments().isEmpty()) {
            throw Errors.at(
                            clause.position(),
                            SqlState.SYNTAX_ERROR,
                            "ON CONFLICT DO UPDATE requires inference specification or constraint name")
                    .withHint("For example, ON CONFLICT (column_name).");
        }
        return keys.stream().map(UniqueKey::id).collect(Collectors.toUnmodifiableSet());
    }

    private @Nullable BoundQuery returning() {
        if (statement.returning().isEmpty()) {
            return null;
        }
        Relation affected = fed(BoundModification.AFFECTED_ROWS, target.layout().types());
        List<Range> ranges = Source.beside(List.of(target.range(affected.columns())), joined);
        scope.level().ranges.addAll(ranges);
        SelectList list =
                SelectList.bind(statement.returning(), scope.seeing(ranges).in(Clause.RETURNING));
        Output output = new Output(affected, list.columns()).computed(binding);
        if (!output.rows().outer().isEmpty()) {
            throw Errors.unsupported(
                    statement.returning().get(0).value().start(), "RETURNING a column of a table in FROM or USING");
        }
        return output.bound(binding);
    }

    /** A relation whose rows the engine supplies. */
    private Relation fed(long id, List<SqlType> types) {
        return binding.algebra().scan(new StoredRelation(id, types, Set.of(), List.of(), true));
    }
}
