package io.frazil.engine.statement.table;

import static java.util.stream.Collectors.joining;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.SqlText;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.Alteration;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.Reference;
import io.frazil.sql.syntax.SortItem;
import io.frazil.sql.syntax.TableElement;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** UNIQUE, and ADD and DROP CONSTRAINT. UNIQUE, and a primary key that is added later, are unique indexes. */
public final class Constraints {
    private Constraints() {}

    /** Creates the UNIQUE constraints among {@code elements}, but for those that only repeat another key. */
    static void addUnique(CatalogEntry table, List<TableElement> elements, Execution execution) {
        Set<List<String>> keys = new HashSet<>();
        keys.add(table.layout().key().stream()
                .map(column -> table.layout().columns().get(column).name())
                .toList());
        for (TableElement element : elements) {
            if (element instanceof TableElement.Unique unique
                    && (keys.add(Name.texts(unique.columns())) || unique.name() != null)) {
                createIndex(table, unique.name(), unique.columns(), Body.Uniqueness.CONSTRAINT, execution);
            }
        }
    }

    public static void add(CatalogEntry table, TableElement constraint, Execution execution) {
        if (!(constraint instanceof TableElement.Check)) {
            requireTable(table);
        }
        if (constraint instanceof TableElement.Unique unique) {
            createIndex(table, unique.name(), unique.columns(), Body.Uniqueness.CONSTRAINT, execution);
        } else if (constraint instanceof TableElement.PrimaryKey key) {
            addPrimaryKey(table, key, execution);
        } else {
            Layout bound = SqlText.bindTable(table, List.of(constraint), execution);
            CatalogEntry altered = table.withLayout(table.layout().withChecks(bound.checks()));
            new ColumnChange(table, execution).commit(altered);
            if (table.kind() == Relation.Kind.SOURCE) {
                noticeOfLaterRecords(table, execution);
            } else {
                new TableRewrite(altered, execution).compute(altered, SqlType.BOOLEAN, "true", (before, after) -> {});
            }
        }
    }

    static void noticeOfLaterRecords(CatalogEntry source, Execution execution) {
        execution
                .session()
                .notice(Notice.of(
                        "the constraint applies to the records that " + source.describe() + " reads from now on"));
    }

    public static void drop(CatalogEntry table, Alteration.DropConstraint statement, Execution execution) {
        String name = statement.name().text();
        Layout layout = table.layout();
        List<Layout.Check> kept = layout.checks().stream()
                .filter(check -> !check.name().equals(name))
                .toList();
        Optional<CatalogEntry> index = execution.catalog().uniqueIndexesOf(table.id()).stream()
                .filter(entry -> entry.name().equals(name) && isConstraint(entry))
                .findFirst();
        String missing = "constraint \"" + name + "\" of relation \"" + table.name() + "\" does not exist";
        if (index.isPresent()) {
            execution.edit(catalog -> catalog.without(Set.of(index.get().id())));
        } else if (kept.size() < layout.checks().size()) {
            new ColumnChange(table, execution).commit(table.withLayout(layout.withChecks(kept)));
        } else if (name.equals(layout.keyName())) {
            throw SqlException.unsupported("dropping the primary key that a table was created with");
        } else if (statement.ifExists()) {
            execution.session().notice(Notice.of(missing + ", skipping"));
        } else {
            throw new SqlException(SqlState.UNDEFINED_OBJECT, missing);
        }
    }

    /** Refuses DROP INDEX for the index of a constraint. */
    public static void refuseIfBacksConstraint(CatalogEntry dropped) {
        if (isConstraint(dropped)) {
            throw new SqlException(
                            SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                            "cannot drop index " + dropped.name() + " because constraint " + dropped.name()
                                    + " requires it")
                    .withHint("Use ALTER TABLE ... DROP CONSTRAINT.");
        }
    }

    private static void addPrimaryKey(CatalogEntry table, TableElement.PrimaryKey key, Execution execution) {
        refuseIfFed(table);
        if (table.layout().keyName() != null
                || execution.catalog().uniqueIndexesOf(table.id()).stream()
                        .anyMatch(index -> ((Body.Index) index.body()).uniqueness() == Body.Uniqueness.PRIMARY_KEY)) {
            throw new SqlException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "multiple primary keys for table \"" + table.name() + "\" are not allowed");
        }
        for (Name column : key.columns()) {
            new ColumnChange(execution.catalog().get(table.id()), execution).setNotNull(column, true);
            execution.releaseMoment();
        }
        createIndex(table, key.name(), key.columns(), Body.Uniqueness.PRIMARY_KEY, execution);
    }

    private static void createIndex(
            CatalogEntry table,
            @Nullable String name,
            List<Name> columns,
            Body.Uniqueness uniqueness,
            Execution execution) {
        String text = columns.stream()
                .map(column -> SqlText.identifier(column.text()))
                .collect(joining(
                        ", ",
                        "CREATE UNIQUE INDEX " + (name == null ? "" : SqlText.identifier(name) + " ") + "ON "
                                + SqlText.identifier(table.schema()) + "." + SqlText.identifier(table.name()) + " (",
                        ")"));
        List<SortItem> keys = columns.stream()
                .map(column ->
                        new SortItem(new Reference.Column(List.of(column.text()), column.position()), false, false))
                .toList();
        Definition.CreateIndex statement = new Definition.CreateIndex(
                name == null ? null : new Name(name, 0),
                false,
                true,
                new QualifiedName(null, table.schema(), table.name(), 0),
                keys,
                List.of(),
                null);
        Indexes.create(statement, uniqueness, text, execution);
    }

    static void refuseIfFed(CatalogEntry table) {
        if (table.body().connector().isPresent() || table.body().capturedFrom().isPresent()) {
            throw uniqueWithConnector();
        }
    }

    /** Only the key that rows are stored under can say which of two records wins. */
    static SqlException uniqueWithConnector() {
        return SqlException.unsupported("a unique index or constraint on a table with a connector")
                .withHint("Give the table a PRIMARY KEY when it is created.");
    }

    private static boolean isConstraint(CatalogEntry entry) {
        return entry.body() instanceof Body.Index index && index.uniqueness().isConstraint();
    }

    static void requireTable(CatalogEntry entry) {
        if (entry.kind() != Relation.Kind.TABLE) {
            throw SqlException.unsupported("a key or default on " + entry.describe());
        }
    }
}
