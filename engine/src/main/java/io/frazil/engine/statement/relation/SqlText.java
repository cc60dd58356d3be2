package io.frazil.engine.statement.relation;

import static java.util.stream.Collectors.joining;

import io.frazil.core.type.SqlType;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.functions.text.Quoting;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Sequence;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.TableElement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes definitions as SQL. */
public final class SqlText {
    private SqlText() {}

    public static String identifier(String name) {
        return Quoting.identifier(name);
    }

    /** The name, with its schema unless that is the default one. */
    public static String name(CatalogEntry entry) {
        boolean qualified = !entry.schema().equals(CatalogState.DEFAULT_SCHEMA);
        return (qualified ? identifier(entry.schema()) + "." : "") + identifier(entry.name());
    }

    public static String type(SqlType type) {
        return switch (type.kind()) {
            case ARRAY -> type(type.element()) + "[]";
            case STRUCT ->
                type.fields().stream()
                        .map(field -> identifier(field.name()) + " " + type(field.type()))
                        .collect(joining(", ", "struct<", " >"));
            default -> type.toString();
        };
    }

    /** The list in the parentheses of CREATE TABLE, with {@code more} elements after the columns. */
    public static String elements(Layout layout, List<String> more) {
        List<String> elements = new ArrayList<>();
        layout.visible().forEach(column -> elements.add(column(layout.columns().get(column))));
        elements.addAll(more);
        if (layout.keyName() != null) {
            elements.add(layout.key().stream()
                    .map(column -> identifier(layout.columns().get(column).name()))
                    .collect(joining(", ", "CONSTRAINT " + identifier(layout.keyName()) + " PRIMARY KEY (", ")")));
        }
        layout.checks()
                .forEach(check ->
                        elements.add("CONSTRAINT " + identifier(check.name()) + " CHECK (" + check.condition() + ")"));
        return "(" + String.join(", ", elements) + ")";
    }

    private static String column(ColumnDefinition column) {
        Sequence sequence = column.sequence();
        if (sequence != null) {
            return identifier(column.name()) + " " + numbered(column.type(), sequence);
        }
        return identifier(column.name()) + " " + type(column.type())
                + (column.notNull() ? " NOT NULL" : "")
                + (column.defaultValue() == null ? "" : " DEFAULT " + column.defaultValue())
                + (column.generated() == null ? "" : " GENERATED ALWAYS AS (" + column.generated() + ") STORED");
    }

    private static String numbered(SqlType type, Sequence sequence) {
        if (sequence.kind() == Sequence.Kind.SERIAL) {
            return type.equals(SqlType.INT2) ? "smallserial" : type.equals(SqlType.INT4) ? "serial" : "bigserial";
        }
        return type(type) + " GENERATED " + sequence.kind().name().replace('_', ' ') + " AS IDENTITY (START "
                + sequence.start() + " INCREMENT " + sequence.increment() + ")";
    }

    public static List<TableElement> parseElements(Layout layout) {
        return ((Definition.CreateTable) SqlParser.parse("CREATE TABLE t " + elements(layout, List.of()))
                        .get(0)
                        .tree())
                .elements();
    }

    /** Checks a table's definition with {@code more} elements, as CREATE TABLE would, and gives that table's layout. */
    public static Layout bindTable(CatalogEntry table, List<TableElement> more, Execution execution) {

        return execution
                .binder()
                .table(
                        table.name(),
                        Stream.concat(parseElements(table.layout()).stream(), more.stream())
                                .toList());
    }
}
