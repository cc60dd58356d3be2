package io.frazil.sql.binder;

import static io.frazil.sql.binder.Errors.quote;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.catalog.Privilege;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Finds what one written name means, from the innermost query outwards, and notes the use with the query that has it. */
final class ColumnLookup {
    private static final int MAX_QUALIFIERS = 3;
    private static final String TYPOGRAPHIC_QUOTES = "‘’“”„";

    private final Scope scope;
    private final int position;

    private record Found(Scope owner, Range range) {}

    ColumnLookup(Scope scope, int position) {
        this.scope = scope;
        this.position = position;
    }

    /** Whether a FROM item of this very query has such a column. */
    boolean hasOwnColumn(String name) {
        return unqualified(scope, name) != null;
    }

    RexNode column(List<String> parts) {
        if (scope.clause() == Clause.DEFAULT) {
            throw error(SqlState.FEATURE_NOT_SUPPORTED, "cannot use column reference in DEFAULT expression");
        }
        String name = parts.get(parts.size() - 1);
        if (parts.size() == 1) {
            return unqualified(name);
        }
        Found found = range(parts.subList(0, parts.size() - 1));
        RexNode declared = columnOf(found.range, name, null);
        RexNode column = declared != null ? declared : found.range.systemColumn(name);
        if (column == null) {
            throw error(SqlState.UNDEFINED_COLUMN, "column " + found.range.name() + "." + name + " does not exist");
        }
        return used(found.owner, column);
    }

    RexNode wholeRow(List<String> qualifier) {
        Found found = range(qualifier);
        return used(found.owner, read(found.range).wholeRow());
    }

    /** The columns that a star stands for. */
    List<Column> all(List<String> qualifier) {
        List<Found> sources = qualifier.isEmpty()
                ? scope.ranges().stream()
                        .filter(range -> range.visibility() == Range.Visibility.ANY)
                        .map(range -> new Found(scope, range))
                        .toList()
                : List.of(range(qualifier));
        if (sources.isEmpty()) {
            throw error(SqlState.SYNTAX_ERROR, "SELECT * with no tables specified is not valid");
        }
        List<Column> columns = new ArrayList<>();
        for (Found found : sources) {
            for (Column column : read(found.range).columns()) {
                columns.add(new Column(column.name(), new Value(used(found.owner, column.node()), position)));
            }
        }
        return columns;
    }

    private RexNode unqualified(String name) {
        for (Scope owner = scope; owner != null; owner = owner.outer()) {
            RexNode column = unqualified(owner, name);
            if (column != null) {
                return used(owner, column);
            }
        }
        Found found = findRange(null, name);
        if (found == null) {
            throw missingColumn(name);
        }
        return used(found.owner, read(found.range).wholeRow());
    }

    private @Nullable RexNode unqualified(Scope owner, String name) {
        RexNode column = null;
        for (Range range : owner.ranges()) {
            if (range.visibility() != Range.Visibility.QUALIFIED) {
                column = columnOf(range, name, column);
            }
        }
        return column;
    }

    /** The column of {@code range} with this name, or else {@code earlier}. It is an error if there are two. */
    private @Nullable RexNode columnOf(Range range, String name, @Nullable RexNode earlier) {
        RexNode found = earlier;
        for (Column column : range.columns()) {
            if (column.name().equals(name)) {
                if (found != null) {
                    throw error(SqlState.AMBIGUOUS_COLUMN, "column reference " + quote(name) + " is ambiguous");
                }
                refuseForbidden(read(range));
                found = column.node();
            }
        }
        return found;
    }

    private Found range(List<String> qualifier) {
        int count = qualifier.size();
        if (count > MAX_QUALIFIERS) {
            throw error(
                    SqlState.SYNTAX_ERROR,
                    "improper qualified name (too many dotted names): " + String.join(".", qualifier));
        }
        if (count == MAX_QUALIFIERS) {
            StoredRelations.requireOwnDatabase(
                    scope.binding(), qualifier.get(0), String.join(".", qualifier), position);
        }
        String name = qualifier.get(count - 1);
        Found found = findRange(count > 1 ? qualifier.get(count - 2) : null, name);
        if (found == null) {
            throw missingRange(name);
        }
        return found;
    }

    private @Nullable Found findRange(@Nullable String schema, String name) {
        for (Scope owner = scope; owner != null; owner = owner.outer()) {
            List<Range> matches = owner.ranges().stream()
                    .filter(range -> name.equals(range.name()) && (schema == null || range.isIn(schema)))
                    .toList();
            if (matches.size() > 1) {
                throw error(SqlState.AMBIGUOUS_ALIAS, "table reference " + quote(name) + " is ambiguous");
            }
            if (!matches.isEmpty()) {
                refuseForbidden(matches.get(0));
                return new Found(owner, matches.get(0));
            }
        }
        return null;
    }

    private void refuseForbidden(Range range) {
        if (range.visibility() == Range.Visibility.FORBIDDEN) {
            throw error(
                            SqlState.INVALID_COLUMN_REFERENCE,
                            "invalid reference to FROM-clause entry for table "
                                    + quote(range.name() == null ? "unnamed_join" : range.name()))
                    .withDetail("The combining JOIN type must be INNER or LEFT for a LATERAL reference.");
        }
    }

    private Range read(Range range) {
        Range.Table table = range.table();
        if (table != null && table.written()) {
            scope.binding().catalog().require(Privilege.SELECT, table.id());
        }
        return range;
    }

    private RexNode used(Scope owner, RexNode value) {
        if (owner.clause().allows(Clause.Feature.AGGREGATE)) {
            owner.level().uses.add(new Level.Use(value, position, !owner.level().equals(scope.level())));
        }
        return value;
    }

    private SqlException missingColumn(String name) {
        SqlException missing = error(SqlState.UNDEFINED_COLUMN, "column " + quote(name) + " does not exist");
        if (TYPOGRAPHIC_QUOTES.indexOf(name.charAt(0)) >= 0) {
            return missing.withHint("Typographic quotes do not quote. Use ' around a string and \" around a name.");
        }
        for (Range range : everyRange()) {
            for (Column column : range.columns()) {
                if (range.name() != null && column.name().equalsIgnoreCase(name)) {
                    return missing.withHint(
                            column.name().equals(name)
                                    ? "There is a column named " + quote(name) + " in table " + quote(range.name())
                                            + ", but it cannot be referenced from this part of the query."
                                    : "Perhaps you meant to reference the column "
                                            + quote(range.name() + "." + column.name()) + ".");
                }
            }
        }
        return missing;
    }

    private SqlException missingRange(String name) {
        SqlException invalid =
                error(SqlState.UNDEFINED_TABLE, "invalid reference to FROM-clause entry for table " + quote(name));
        for (Range range : everyRange()) {
            if (name.equals(range.name())) {
                return invalid.withHint("There is an entry for table " + quote(name)
                        + ", but it cannot be referenced from this part of the query.");
            }
            if (range.name() != null
                    && range.table() != null
                    && range.table().name().equals(name)) {
                return invalid.withHint("Perhaps you meant to reference the table alias " + quote(range.name()) + ".");
            }
        }
        return error(SqlState.UNDEFINED_TABLE, "missing FROM-clause entry for table " + quote(name));
    }

    private List<Range> everyRange() {
        List<Range> ranges = new ArrayList<>();
        for (Scope owner = scope; owner != null; owner = owner.outer()) {
            ranges.addAll(owner.level().ranges);
        }
        return ranges;
    }

    private SqlException error(SqlState state, String message) {
        return Errors.at(position, state, message);
    }
}
