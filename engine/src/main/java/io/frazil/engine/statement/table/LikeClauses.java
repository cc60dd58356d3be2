package io.frazil.engine.statement.table;

import io.frazil.core.error.SqlException;
import io.frazil.core.form.Quotes;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.SqlText;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Sequence;
import io.frazil.sql.syntax.TableElement;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** LIKE in CREATE TABLE. */
final class LikeClauses {
    private LikeClauses() {}

    /** The elements, with each LIKE replaced by those that it copies. */
    static List<TableElement> expand(List<TableElement> elements, Execution execution) {
        return elements.stream()
                .flatMap(element ->
                        element instanceof TableElement.Like like ? copied(like, execution) : Stream.of(element))
                .toList();
    }

    private static Stream<TableElement> copied(TableElement.Like like, Execution execution) {
        CatalogEntry model = execution.names().get(like.relation());
        Set<String> included = like.included();
        if (included.contains("indexes")
                && !execution.catalog().indexesOf(model.id()).isEmpty()) {
            throw SqlException.unsupported("LIKE that copies an index other than the primary key")
                    .withHint("Add EXCLUDING INDEXES.");
        }
        Layout layout = model.layout();
        List<ColumnDefinition> columns = layout.columns().stream()
                .map(column -> copied(column, model.schema(), included))
                .toList();
        Layout kept = new Layout(
                columns,
                layout.key(),
                included.contains("indexes") ? layout.keyName() : null,
                included.contains("constraints") ? layout.checks() : List.of());
        return SqlText.parseElements(kept).stream()
                .map(element -> element instanceof TableElement.PrimaryKey key
                        ? new TableElement.PrimaryKey(null, key.columns(), 0)
                        : element);
    }

    private static ColumnDefinition copied(ColumnDefinition column, String schema, Set<String> included) {
        Sequence sequence = column.sequence();
        String defaultValue = column.defaultValue();
        if (sequence != null && !column.isIdentity()) {
            // The copy of a serial column draws from the same sequence.
            String name = SqlText.identifier(schema) + "." + SqlText.identifier(sequence.name());
            defaultValue = "nextval(" + Quotes.literal(name) + ")";
        }
        return new ColumnDefinition(
                column.name(),
                column.type(),
                column.notNull(),
                column.hidden(),
                included.contains("defaults") ? defaultValue : null,
                included.contains("generated") ? column.generated() : null,
                included.contains("identity") && column.isIdentity() ? sequence : null);
    }
}
