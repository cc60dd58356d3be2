package io.frazil.engine.statement.table;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.SqlText;
import io.frazil.functions.CastContext;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.syntax.Alteration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** ALTER COLUMN … TYPE. A table is rewritten unless its values are already those of the new type. */
public final class TypeChange {
    /** Within each of these, a value is stored the same way, and fits every later kind. */
    private static final List<List<TypeKind>> LADDERS =
            List.of(List.of(TypeKind.INT2, TypeKind.INT4, TypeKind.INT8), List.of(TypeKind.VARCHAR, TypeKind.TEXT));

    private final CatalogEntry entry;
    private final Execution execution;
    private final ColumnChange change;

    public TypeChange(CatalogEntry entry, Execution execution) {
        this.entry = entry;
        this.execution = execution;
        change = new ColumnChange(entry, execution);
    }

    public void change(Alteration.ChangeType statement) {
        int index = change.indexOf(statement.column());
        ColumnDefinition column = entry.layout().columns().get(index);
        SqlType type = execution.binder().type(statement.type());
        if (!converts(column.type(), type, CastContext.ASSIGNMENT)) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH,
                    "column \"" + column.name() + "\" cannot be cast automatically to type " + type);
        }
        refuseIfRead(index, column.name());
        CatalogEntry altered = entry.withLayout(entry.layout().withColumn(index, column.withType(type)));
        SqlText.bindTable(altered, List.of(), execution);
        if (entry.body() instanceof Body.Source source) {
            checkWidens(source.definition().columns().get(index), index, type);
            change.commit(altered);
            return;
        }
        if (keepsValues(column.type(), type)) {
            change.commit(altered);
        } else {
            rewrite(index, altered);
        }
    }

    /** An index is dropped rather than be in the way. */
    private void refuseIfRead(int index, String name) {
        if (!change.generatedFrom(name).isEmpty()) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED, "cannot alter type of a column used by a generated column");
        }
        if (entry.body().watermarked().contains(index)) {
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "cannot alter type of a column used by a watermark");
        }
        ColumnReaders readers = new ColumnReaders(entry, Set.of(index), execution);
        List<CatalogEntry> indexes = readers.in(execution.catalog()).stream()
                .filter(reader -> reader.body() instanceof Body.Index)
                .toList();
        execution.edit(before -> {
            CatalogState catalog =
                    before.without(indexes.stream().map(CatalogEntry::id).collect(toSet()));
            List<CatalogEntry> found = readers.in(catalog);
            if (!found.isEmpty()) {
                throw new SqlException(
                                SqlState.FEATURE_NOT_SUPPORTED, "cannot alter type of a column used by a view or sink")
                        .withDetail(found.stream()
                                .map(reader -> reader.describe() + " depends on column \"" + name + "\"")
                                .collect(joining("\n")));
            }
            return catalog;
        });
        indexes.forEach(dropped -> execution
                .session()
                .notice(Notice.warning(
                        SqlState.WARNING, dropped.describe() + " held column \"" + name + "\", and was dropped")));
    }

    /** A source decodes its records anew, so any type will do that takes all the values of the old one. */
    private void checkWidens(SourceColumn old, int index, SqlType type) {
        boolean widens = keepsValues(old.type(), type)
                || (old.type().kind() == type.kind()
                        ? widensNumeric(old.type(), type)
                        : converts(old.type(), type, CastContext.IMPLICIT));
        if (!widens
                || old.part() != SourceColumn.Part.FIELD
                || entry.layout().columns().get(index).generated() != null) {
            throw unsupported(old.type(), type, "a source").withHint("A declared column of a source can be widened.");
        }
    }

    private void rewrite(int index, CatalogEntry altered) {
        ColumnDefinition old = entry.layout().columns().get(index);
        SqlType type = altered.layout().columns().get(index).type();
        if (entry.layout().key().contains(index)) {
            throw unsupported(old.type(), type, "a primary key");
        }
        // The rows that go are journaled as they were stored but read under the new type, and a word cannot hold bytes.
        if (type.isWord() && !old.type().isWord()) {
            throw unsupported(old.type(), type, "a table")
                    .withHint("Add a column of the new type, fill it with UPDATE, and drop this one.");
        }
        int width = entry.layout().columns().size();
        int[] oldColumns = IntStream.range(0, width).toArray();
        int[] newColumns = IntStream.range(0, width)
                .map(column -> column == index ? width : column)
                .toArray();
        TableRewrite rewrite = new TableRewrite(entry, execution);
        rewrite.compute(
                entry,
                type,
                SqlText.identifier(old.name()),
                (before, after) -> rewrite.replace(before.select(oldColumns), after.select(newColumns)));
        change.commit(altered);
        if (!altered.layout().checks().isEmpty()) {
            execution.releaseMoment();
            rewrite.compute(altered, SqlType.BOOLEAN, "true", (before, after) -> {});
        }
    }

    private boolean converts(SqlType from, SqlType to, CastContext context) {
        return execution.services().functions().findCast(from, to, context).isPresent();
    }

    private static boolean keepsValues(SqlType from, SqlType to) {
        if (from.kind() != to.kind()) {
            return !to.hasPrecision()
                    && LADDERS.stream()
                            .anyMatch(ladder -> ladder.contains(from.kind())
                                    && ladder.indexOf(from.kind()) < ladder.indexOf(to.kind()));
        }
        return to.equals(from.withoutModifiers())
                || from.equals(to)
                || (from.hasPrecision() && to.precision() >= from.precision() && to.scale() == from.scale());
    }

    private static boolean widensNumeric(SqlType from, SqlType to) {
        return from.hasPrecision()
                && to.scale() >= from.scale()
                && to.precision() - to.scale() >= from.precision() - from.scale();
    }

    private static SqlException unsupported(SqlType from, SqlType to, String owner) {
        return SqlException.unsupported("changing a column of " + owner + " from " + from + " to " + to);
    }
}
