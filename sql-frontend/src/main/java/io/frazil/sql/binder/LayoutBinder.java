package io.frazil.sql.binder;

import static io.frazil.sql.binder.Errors.quote;
import static java.util.Objects.requireNonNull;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.functions.CastContext;
import io.frazil.functions.Volatility;
import io.frazil.sql.algebra.Algebra;
import io.frazil.sql.algebra.Meaning;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.StoredRelation;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Sourced;
import io.frazil.sql.syntax.TableElement;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Checks the columns and constraints of one new table or source. */
final class LayoutBinder {
    private static final int MAX_COLUMNS = 1600;

    private final Binding binding;
    private final String table;

    LayoutBinder(Binding binding, String table) {
        this.binding = binding;
        this.table = table;
    }

    Layout source(List<TableElement> elements) {
        if (elements.stream()
                .anyMatch(element ->
                        element instanceof TableElement.PrimaryKey || element instanceof TableElement.Unique)) {
            throw Errors.unsupported(0, "a key on a source")
                    .withHint("CREATE TABLE takes the same clauses, and can have a primary key.");
        }
        for (TableElement.Column column : columns(elements)) {
            if (column.defaultValue() != null || NumberedColumns.isNumbered(column)) {
                throw Errors.unsupported(column.name().position(), "DEFAULT in a source");
            }
        }
        Layout asTable = table(elements);
        List<ColumnDefinition> columns = asTable.columns();
        return new Layout(List.copyOf(columns.subList(0, columns.size() - 1)), List.of(), null, asTable.checks());
    }

    RelNode generated(Layout layout, int index) {
        Algebra algebra = binding.algebra();
        var rows = algebra.scan(new StoredRelation(0, layout.types(), Set.of(), List.of(), true));
        List<Column> columns = IntStream.range(0, layout.columns().size())
                .mapToObj(i -> Column.of(layout.columns().get(i).name(), rows.column(i)))
                .toList();
        ColumnDefinition column = layout.columns().get(index);
        Term term = SqlParser.parseExpression(requireNonNull(column.generated()));
        return algebra.project(rows, List.of(assigned(term, column, scope(columns, Clause.GENERATED))))
                .node();
    }

    Layout table(List<TableElement> elements) {
        List<TableElement.Column> written = columns(elements);
        List<TableElement.PrimaryKey> keys = ofKind(elements, TableElement.PrimaryKey.class);
        if (keys.size() > 1) {
            throw Errors.at(
                    keys.get(1).position(),
                    SqlState.INVALID_TABLE_DEFINITION,
                    "multiple primary keys for table " + quote(table) + " are not allowed");
        }
        List<Integer> key = keys.isEmpty() ? List.of() : key(keys.get(0), written);

        List<Column> typed = typed(written);
        List<ColumnDefinition> columns = new ArrayList<>();
        for (TableElement.Column column : written) {
            ColumnDefinition definition = new ColumnDefinition(
                    column.name().text(),
                    typed.get(columns.size()).value().type(),
                    column.notNull() || key.contains(columns.size()),
                    false,
                    text(column.defaultValue()),
                    text(column.generated()));
            if (column.defaultValue() != null) {
                assigned(column.defaultValue().tree(), definition, scope(List.of(), Clause.DEFAULT));
            }
            if (column.generated() != null) {
                checkGenerated(column.generated().tree(), definition, written, typed);
            }
            columns.add(NumberedColumns.complete(definition, column, table));
        }
        List<Layout.Check> checks = checks(ofKind(elements, TableElement.Check.class), typed);
        if (keys.isEmpty()) {
            columns.add(ColumnDefinition.ROW_ID);
            return new Layout(List.copyOf(columns), List.of(columns.size() - 1), null, checks);
        }
        String name = keys.get(0).name();
        return new Layout(List.copyOf(columns), key, name != null ? name : Name.truncated(table + "_pkey"), checks);
    }

    /** The columns among the elements. Refuses what neither a table nor a source can have. */
    private static List<TableElement.Column> columns(List<TableElement> elements) {
        for (TableElement element : elements) {
            if (element instanceof TableElement.Like like) {
                throw Errors.unsupported(like.relation().position(), "LIKE in a source");
            } else if (element instanceof TableElement.Wildcard wildcard) {
                throw Errors.at(
                                wildcard.position(),
                                SqlState.INVALID_TABLE_DEFINITION,
                                "there is no schema for * to take columns from")
                        .withHint("Declare the columns, or use ENCODE AVRO or PROTOBUF with a schema registry.");
            } else if (element instanceof TableElement.ForeignKey reference) {
                throw Errors.unsupported(reference.position(), "a foreign key");
            }
        }
        List<TableElement.Column> columns = ofKind(elements, TableElement.Column.class);
        if (columns.size() > MAX_COLUMNS) {
            throw Errors.at(0, SqlState.TOO_MANY_COLUMNS, "tables can have at most " + MAX_COLUMNS + " columns");
        }
        Errors.refuseRepeatedColumns(
                columns.stream().map(TableElement.Column::name).toList());
        return columns;
    }

    private static SqlType declaredType(TableElement.Column column) {
        if (column.type() == null) {
            return SqlType.UNKNOWN;
        }
        SqlType serial = NumberedColumns.serialType(column);
        SqlType type = serial != null ? serial : TypeNames.resolve(column.type());
        TypeKind kind = (type.kind() == TypeKind.ARRAY ? type.element() : type).kind();
        if (kind.isNamedOid() || kind.arrayOid() == 0) {
            throw Errors.unsupported(column.type().position(), "a column of type " + type);
        }
        if (column.collation() != null) {
            TypeNames.checkCollation(
                    column.collation(), type, column.collation().position());
        }
        return type;
    }

    /** A stand-in for each column. One without a declared type has that of its generating expression. */
    private List<Column> typed(List<TableElement.Column> written) {
        List<Column> columns = new ArrayList<>();
        written.forEach(column -> columns.add(standIn(column, declaredType(column))));

        List<Column> declared = columns.stream()
                .filter(column -> !column.value().is(TypeKind.UNKNOWN))
                .toList();
        for (int i = 0; i < written.size(); i++) {
            TableElement.Column column = written.get(i);
            if (column.type() == null && column.generated() != null) {
                Value value = new TermBinder(scope(declared, Clause.GENERATED))
                        .bind(column.generated().tree());
                columns.set(
                        i, standIn(column, Scalars.typeOf(binding.coercions().settled(value))));
            }
        }
        return columns;
    }

    private Column standIn(TableElement.Column column, SqlType type) {
        return Column.of(column.name().text(), binding.algebra().newColumn(type));
    }

    private static List<Integer> key(TableElement.PrimaryKey key, List<TableElement.Column> columns) {
        List<String> names =
                columns.stream().map(column -> column.name().text()).toList();
        List<Integer> indexes = new ArrayList<>();
        for (String name : Name.texts(key.columns())) {
            int index = names.indexOf(name);
            String subject = "column " + quote(name);
            if (index < 0) {
                throw Errors.at(key.position(), SqlState.UNDEFINED_COLUMN, subject + " named in key does not exist");
            }
            if (indexes.contains(index)) {
                throw Errors.at(
                        key.position(),
                        SqlState.DUPLICATE_COLUMN,
                        subject + " appears twice in primary key constraint");
            }
            indexes.add(index);
        }
        return List.copyOf(indexes);
    }

    private void checkGenerated(
            Term term, ColumnDefinition definition, List<TableElement.Column> written, List<Column> typed) {
        RexNode value = assigned(term, definition, scope(typed, Clause.GENERATED));
        Set<RexNode> used = Scalars.columnsOf(value);
        for (int i = 0; i < written.size(); i++) {
            if (written.get(i).generated() != null && used.contains(typed.get(i).node())) {
                throw Errors.at(
                        term.start(),
                        SqlState.INVALID_OBJECT_DEFINITION,
                        "cannot use generated column " + quote(typed.get(i).name())
                                + " in column generation expression");
            }
        }
        if (!ContextFunctions.isProcessingTime(term) && Scalars.contains(value, this::isMutable)) {
            throw Errors.at(0, SqlState.INVALID_OBJECT_DEFINITION, "generation expression is not immutable");
        }
    }

    /** Whether a call can give different results in different sessions, or at different times. */
    private boolean isMutable(RexNode node) {
        String id = Scalars.functionOf(node);
        if (id == null) {
            return Meaning.of(node) instanceof Meaning.Now;
        }
        Volatility volatility = binding.functions().function(id).volatility();
        return !volatility.isRepeatable()
                || (volatility == Volatility.ZONE_DEPENDENT
                        && (isZoned(node) || Scalars.operands(node).stream().anyMatch(LayoutBinder::isZoned)));
    }

    private static boolean isZoned(RexNode node) {
        return Scalars.typeOf(node).kind() == TypeKind.TIMESTAMPTZ;
    }

    private RexNode assigned(Term term, ColumnDefinition column, Scope scope) {
        Value value = new TermBinder(scope).bindToward(term, column.type(), CastContext.ASSIGNMENT);
        return TargetTable.assign(binding.coercions(), value, column, "default expression");
    }

    /** The checks in the order of their names, which is the order in which they apply. */
    private List<Layout.Check> checks(List<TableElement.Check> written, List<Column> columns) {
        Map<String, Layout.Check> checks = new TreeMap<>();
        for (TableElement.Check check : written) {
            RexNode condition =
                    TermBinder.condition(check.condition().tree(), scope(columns, Clause.CHECK), Clause.CHECK);
            String name = check.name() != null ? check.name() : checkName(condition, columns, checks.keySet());
            if (checks.put(name, new Layout.Check(name, check.condition().text())) != null) {
                throw Errors.at(0, SqlState.DUPLICATE_OBJECT, "check constraint " + quote(name) + " already exists");
            }
        }
        return List.copyOf(checks.values());
    }

    private String checkName(RexNode condition, List<Column> columns, Set<String> taken) {
        Set<RexNode> used = Scalars.columnsOf(condition);
        List<Column> named =
                columns.stream().filter(column -> used.contains(column.node())).toList();
        String base = table + (named.size() == 1 ? "_" + named.get(0).name() : "") + "_check";
        String name = base;
        for (int suffix = 1; taken.contains(name); suffix++) {
            name = base + suffix;
        }
        return name;
    }

    private Scope scope(List<Column> columns, Clause clause) {
        return Scope.root(binding).seeing(List.of(Range.of(table, columns))).in(clause);
    }

    private static @Nullable String text(@Nullable Sourced<Term> expression) {
        return expression == null ? null : expression.text();
    }

    static <T> List<T> ofKind(List<TableElement> elements, Class<T> kind) {
        return elements.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
