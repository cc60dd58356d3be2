package io.frazil.engine.system.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.google.common.base.Splitter;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.engine.system.inventory.Inventory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One system relation. Columns are written as {@code relacl aclitem[]}; one without a type has type {@code name}.
 *
 * @param <R> what each row describes
 */
public final class Declaration<R> {
    private static final Map<String, SqlType> TYPES =
            Arrays.stream(TypeKind.values()).collect(toMap(TypeKind::catalogName, SqlType::of));

    private final long oid;
    private final String schema;
    private final String name;
    private final Function<Inventory, Stream<R>> objects;
    private final List<Field> fields = new ArrayList<>();
    private final List<BiFunction<Inventory, R, @Nullable Object>> values = new ArrayList<>();

    private Declaration(long oid, String schema, String name, Function<Inventory, Stream<R>> objects) {
        this.oid = oid;
        this.schema = schema;
        this.name = name;
        this.objects = objects;
    }

    static <R> Declaration<R> catalog(long oid, String name, Function<Inventory, Stream<R>> objects) {
        return new Declaration<>(oid, "pg_catalog", name, objects);
    }

    static <R> Declaration<R> information(long oid, String name, Function<Inventory, Stream<R>> objects) {
        return new Declaration<>(oid, "information_schema", name, objects);
    }

    /** Adds columns, separated by commas, that all have one value. */
    Declaration<R> column(String columns, Function<R, @Nullable Object> value) {
        return lookup(columns, (inventory, object) -> value.apply(object));
    }

    /** As {@link #column}, for a value that the object alone does not tell. */
    Declaration<R> lookup(String columns, BiFunction<Inventory, R, @Nullable Object> value) {
        for (String column : Splitter.on(',').trimResults().split(columns)) {
            List<String> words = Splitter.on(' ').splitToList(column);
            fields.add(new Field(words.get(0), words.size() == 1 ? SqlType.NAME : type(words.get(1))));
            values.add(value);
        }
        return this;
    }

    Declaration<R> fixed(String columns, Object value) {
        return column(columns, object -> value);
    }

    Declaration<R> nulls(String columns) {
        return column(columns, object -> null);
    }

    /** Adds a column that has the name of the database. */
    Declaration<R> database(String column) {
        return lookup(column, (inventory, object) -> inventory.session().database());
    }

    /** Adds columns that several relations have in common. */
    Declaration<R> with(Consumer<Declaration<R>> columns) {
        columns.accept(this);
        return this;
    }

    public long oid() {
        return oid;
    }

    public String schema() {
        return schema;
    }

    public String name() {
        return name;
    }

    public List<Field> fields() {
        return fields;
    }

    /** Gives the values of some columns for each row, in an array that is used again. */
    public void forEachRow(Inventory inventory, List<Integer> columns, Consumer<@Nullable Object[]> consumer) {
        @Nullable Object[] row = new Object[columns.size()];
        objects.apply(inventory).forEachOrdered(object -> {
            for (int i = 0; i < row.length; i++) {
                row[i] = values.get(columns.get(i)).apply(inventory, object);
            }
            consumer.accept(row);
        });
    }

    private static SqlType type(String name) {
        return name.endsWith("[]")
                ? SqlType.arrayOf(type(name.substring(0, name.length() - 2)))
                : requireNonNull(TYPES.get(name), name);
    }
}
