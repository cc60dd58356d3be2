package io.frazil.engine.statement.table;

import static java.util.Objects.requireNonNull;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.epoch.Counters;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.NewRelation;
import io.frazil.functions.text.Identifiers;
import io.frazil.sql.binder.NumberedColumns;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.catalog.Sequence;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Alteration;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.TableElement;
import io.frazil.sql.syntax.Term;
import java.util.List;
import java.util.Set;

/**
 * CREATE SEQUENCE and OWNED BY. A column that owns a sequence and draws its default from it is what {@code serial} stands
 * for, so it becomes a serial column, and the sequence ceases to be a relation.
 */
public final class FreeSequences {
    private static final String TAG = "CREATE SEQUENCE";

    private FreeSequences() {}

    public static String create(Definition.CreateSequence statement, String text, Execution execution) {
        SqlType type =
                statement.type() == null ? SqlType.INT8 : execution.binder().type(statement.type());
        if (!NumberedColumns.canBeNumbered(type)) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, "sequence type must be smallint, integer, or bigint");
        }
        TableElement.Numbering numbering = statement.numbering();
        Sequence sequence = new Sequence(
                statement.name().name(), Sequence.Kind.SERIAL, numbering.start(), numbering.increment(), 0);
        ColumnDefinition column =
                ColumnDefinition.of(new Field("last_value", type)).withSequence(sequence);
        Layout layout = new Layout(List.of(column), List.of(), null, List.of());
        NewRelation.claim(TAG, statement.name(), statement.ifNotExists(), text, execution)
                .map(relation -> relation.entry(layout, Set.of(), new Body.FreeSequence(-1)))
                .ifPresent(entry -> execution.edit(catalog -> catalog.with(entry)));
        return TAG;
    }

    public static void giveTo(CatalogEntry sequence, Alteration.OwnedBy owner, Execution execution) {
        if (sequence.kind() != Relation.Kind.SEQUENCE) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "\"" + sequence.name() + "\" is not a sequence");
        }
        CatalogEntry table = execution.names().get(owner.table());
        Constraints.requireTable(table);
        execution.authority().requireOwner(table);
        if (!table.schema().equals(sequence.schema())) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "sequence must be in same schema as table it is linked to");
        }
        Body body = new Body.FreeSequence(new ColumnChange(table, execution).indexOf(owner.column()));
        CatalogEntry owned = CatalogEntry.of(
                        sequence.id(),
                        sequence.schema(),
                        sequence.name(),
                        sequence.layout(),
                        sequence.statement(),
                        Set.of(table.id()),
                        body)
                .withNamings(execution.names()::entry);
        execution.edit(catalog -> {
            catalog.get(sequence.id());
            return catalog.with(owned);
        });
        mergeIntoColumns(table.id(), execution);
    }

    /** Makes serial columns of those that draw from a sequence which they own. */
    public static void mergeIntoColumns(long tableId, Execution execution) {
        for (CatalogEntry entry : execution.catalog().visible()) {
            if (entry.body() instanceof Body.FreeSequence free
                    && entry.dependencies().contains(tableId)) {
                CatalogEntry table = execution.catalog().get(tableId);
                if (drawsFrom(table.layout().columns().get(free.ownerColumn()), entry)) {
                    merge(entry, table, free.ownerColumn(), execution);
                }
            }
        }
    }

    private static boolean drawsFrom(ColumnDefinition column, CatalogEntry sequence) {
        String text = column.defaultValue();
        if (text == null
                || column.sequence() != null
                || !NumberedColumns.canBeNumbered(column.type())
                || !(SqlParser.parseExpression(text) instanceof FunctionCall call)
                || !call.name().name().equals("nextval")
                || !(NumberedColumns.namingSequenceByText("nextval", call.arguments())
                                .get(0)
                        instanceof Term.Literal name)) {
            return false;
        }
        List<String> parts = Identifiers.split(name.text(), true);
        return parts.equals(List.of(sequence.name())) || parts.equals(List.of(sequence.schema(), sequence.name()));
    }

    private static void merge(CatalogEntry entry, CatalogEntry table, int index, Execution execution) {
        Sequence free = requireNonNull(entry.layout().columns().get(0).sequence());
        Sequence merged =
                free.restarted(execution.services().loop().identifiers().newRelation());
        ColumnDefinition column =
                NumberedColumns.serial(table.layout().columns().get(index), merged);
        new ColumnChange(table, execution)
                .commit(table.withLayout(table.layout().withColumn(index, column)));
        Counters counters = execution.services().loop().identifiers().counters();
        execution.edit(catalog -> {
            // Again at the commit, since other sessions draw from the relation until then.
            counters.catchUp(
                    new Counters.Key(table.id(), index, merged.restart()),
                    new Counters.Key(entry.id(), 0, free.restart()));
            return catalog.without(Set.of(entry.id()));
        });
    }
}
