package io.frazil.sql.catalog;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns and constraints of a relation, as plain data that can be stored.
 *
 * @param key columns whose values are distinct among the rows, or none if there are no such columns
 * @param keyName the name of the constraint, if the key is a declared primary key
 */
public record Layout(
        List<ColumnDefinition> columns,
        List<Integer> key,
        @Nullable String keyName,
        List<Check> checks) {
    /** A CHECK constraint, with the text of its condition. */
    public record Check(String name, String condition) {}

    /** Ordinary columns without constraints. */
    public static Layout of(List<Field> fields, List<Integer> key) {
        return new Layout(fields.stream().map(ColumnDefinition::of).toList(), key, null, List.of());
    }

    /** The indexes of the columns that statements can see. */
    public List<Integer> visible() {
        return IntStream.range(0, columns.size())
                .filter(index -> !columns.get(index).hidden())
                .boxed()
                .toList();
    }

    public int[] visibleIndexes() {
        return visible().stream().mapToInt(Integer::intValue).toArray();
    }

    /** The indexes of the serial and identity columns. */
    public List<Integer> numbered() {
        return visible().stream()
                .filter(index -> columns.get(index).sequence() != null)
                .toList();
    }

    /** The index of a visible column. */
    public Optional<Integer> indexOf(String name) {
        return visible().stream()
                .filter(index -> columns.get(index).name().equals(name))
                .findFirst();
    }

    public Layout withColumns(List<ColumnDefinition> newColumns) {
        return new Layout(List.copyOf(newColumns), key, keyName, checks);
    }

    public Layout withColumn(int index, ColumnDefinition column) {
        List<ColumnDefinition> changed = new ArrayList<>(columns);
        changed.set(index, column);
        return withColumns(changed);
    }

    public Layout withAddedColumn(ColumnDefinition column) {
        return withColumns(Stream.concat(columns.stream(), Stream.of(column)).toList());
    }

    public Layout withChecks(List<Check> newChecks) {
        return new Layout(columns, key, keyName, newChecks);
    }

    /** Changes the text of every expression that can name a column. */
    public Layout mapExpressions(UnaryOperator<String> change) {
        return withColumns(columns.stream()
                        .map(column -> column.mapExpressions(change))
                        .toList())
                .withChecks(checks.stream()
                        .map(check -> new Check(check.name, change.apply(check.condition)))
                        .toList());
    }

    /** Whether it has a NOT NULL or a check that an earlier layout with the same columns lacks. */
    public boolean isStricterThan(Layout earlier) {
        return !earlier.checks.stream()
                        .map(Check::name)
                        .toList()
                        .containsAll(checks.stream().map(Check::name).toList())
                || IntStream.range(0, columns.size())
                        .anyMatch(index -> columns.get(index).notNull()
                                && !earlier.columns.get(index).notNull());
    }

    /** The types of all columns, hidden ones included. */
    public List<SqlType> types() {
        SqlType[] types = new SqlType[columns.size()];
        Arrays.setAll(types, column -> columns.get(column).type());
        return List.of(types);
    }

    /** The number by which clients know the column at an index. A dropped column keeps its number, and a row id has none. */
    public int numberOf(int index) {
        return columns.subList(0, index).contains(ColumnDefinition.ROW_ID) ? index : index + 1;
    }
}
