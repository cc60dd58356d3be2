package io.frazil.engine.statement.table;

import static java.util.stream.Collectors.joining;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.SortKey;
import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.UniqueIndexes;
import io.frazil.engine.statement.relation.Filling;
import io.frazil.engine.statement.relation.NewRelation;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.Reference;
import io.frazil.sql.syntax.SortItem;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** CREATE INDEX. */
public final class Indexes {
    private static final String TAG = "CREATE INDEX";
    private static final int MOST_COLUMNS = 32;

    private Indexes() {}

    public static String create(Definition.CreateIndex statement, String text, Execution execution) {
        create(statement, statement.unique() ? Body.Uniqueness.INDEX : Body.Uniqueness.NONE, text, execution);
        return TAG;
    }

    public static void create(
            Definition.CreateIndex statement, Body.Uniqueness uniqueness, String text, Execution execution) {
        CatalogEntry relation = execution.names().get(statement.relation());
        check(statement, relation);
        Layout layout = relation.layout();
        List<SortKey> order =
                statement.keys().stream().map(item -> sortKey(item, layout)).toList();
        List<Integer> named = Stream.concat(
                        order.stream().map(SortKey::column),
                        statement.included().stream().map(name -> column(name.text(), layout)))
                .toList();
        List<Integer> held = heldColumns(named, layout);
        List<Field> fields = held.stream()
                .map(column -> layout.columns().get(column).field())
                .toList();
        Plan plan =
                new Plan(new Scan(relation.id(), held, Field.types(fields)), ZoneOffset.UTC, false, List.of(), false);
        Name given = statement.name();
        String name = given == null ? freeName(relation, named, uniqueness, execution) : given.text();
        NewRelation.claim(
                        TAG,
                        new QualifiedName(null, relation.schema(), name, 0),
                        statement.ifNotExists(),
                        text,
                        execution)
                .map(index -> index.entry(
                        Layout.of(fields, List.of()),
                        Set.of(relation.id()),
                        new Body.Index(plan, order, layout.key(), uniqueness)))
                .ifPresent(entry -> {
                    Filling.create(entry, null, UnaryOperator.identity(), execution);
                    if (statement.unique()) {
                        UniqueIndexes.checkNew(relation, entry, execution);
                    }
                });
    }

    private static void check(Definition.CreateIndex statement, CatalogEntry relation) {
        if (relation.kind() != Relation.Kind.TABLE && relation.kind() != Relation.Kind.MATERIALIZED_VIEW) {
            throw new SqlException(
                            SqlState.WRONG_OBJECT_TYPE, "cannot create index on relation \"" + relation.name() + "\"")
                    .withDetail("Only tables and materialized views can be indexed.");
        }
        if (statement.unique() && relation.kind() != Relation.Kind.TABLE) {
            throw SqlException.unsupported("a unique index on a materialized view")
                    .withHint("Leave out UNIQUE.");
        }
        if (statement.unique()) {
            Constraints.refuseIfFed(relation);
        }
        if (statement.where() != null) {
            throw SqlException.unsupported("a partial index")
                    .withHint("Index a materialized view with that condition.");
        }
        if (statement.keys().size() + statement.included().size() > MOST_COLUMNS) {
            throw new SqlException(
                    SqlState.TOO_MANY_COLUMNS, "cannot use more than " + MOST_COLUMNS + " columns in an index");
        }
    }

    private static SortKey sortKey(SortItem item, Layout layout) {
        if (!(item.value() instanceof Reference.Column column) || column.parts().size() != 1) {
            throw SqlException.unsupported("an index on an expression")
                    .withHint("Index a generated column, or a materialized view that computes the expression.")
                    .at(item.value().start());
        }
        return new SortKey(column(column.parts().get(0), layout), item.descending(), item.nullsFirst());
    }

    private static int column(String name, Layout layout) {
        return layout.indexOf(name)
                .orElseThrow(
                        () -> new SqlException(SqlState.UNDEFINED_COLUMN, "column \"" + name + "\" does not exist"));
    }

    /** Without a key by which to find the rest of a row, the index has to hold all of it. */
    private static List<Integer> heldColumns(List<Integer> named, Layout layout) {
        if (layout.key().isEmpty()) {
            return IntStream.range(0, layout.columns().size()).boxed().toList();
        }
        SortedSet<Integer> held = new TreeSet<>(named);
        held.addAll(layout.key());
        return List.copyOf(held);
    }

    /** The relation's name, the columns' and a word for its kind, with a number if that is taken. */
    private static String freeName(
            CatalogEntry relation, List<Integer> columns, Body.Uniqueness uniqueness, Execution execution) {
        String ending = switch (uniqueness) {
            case NONE, INDEX -> "_idx";
            case CONSTRAINT -> "_key";
            case PRIMARY_KEY -> "_pkey";
        };
        String stem = uniqueness == Body.Uniqueness.PRIMARY_KEY
                ? relation.name()
                : columns.stream()
                        .map(column -> relation.layout().columns().get(column).name())
                        .collect(joining("_", relation.name() + "_", ""));
        for (int number = 0; ; number++) {
            String suffix = ending + (number == 0 ? "" : number);
            // With the suffix in front, it is the stem that is cut to fit.
            String name = Name.truncated(suffix + stem).substring(suffix.length()) + suffix;
            if (execution.catalog().find(relation.schema(), name).isEmpty()) {
                return name;
            }
        }
    }
}
