package io.frazil.engine.catalog;

import io.frazil.core.type.Field;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a relation and its columns were called when a definition was written. Its text goes on meaning what it meant,
 * whatever is renamed, added or dropped since.
 *
 * @param columns one for each stored column, with an empty name if it was hidden
 */
public record Naming(String schema, String name, List<Field> columns) {
    public static Naming of(CatalogEntry entry) {
        return new Naming(
                entry.schema(),
                entry.name(),
                entry.layout().columns().stream()
                        .map(column -> new Field(column.hidden() ? "" : column.name(), column.type()))
                        .toList());
    }

    /** The name of a column, if it could be named. */
    public Optional<String> column(int index) {
        return index < columns.size()
                ? Optional.of(columns.get(index).name()).filter(known -> !known.isEmpty())
                : Optional.empty();
    }

    /** The relation as it is now, under these names. Only with {@code promises} does it keep its key and stay append-only. */
    public Relation applyTo(Relation now, boolean promises) {
        List<ColumnDefinition> named = new ArrayList<>();
        for (ColumnDefinition column : now.columns()) {
            Optional<String> known = column(named.size());
            named.add(new ColumnDefinition(
                    known.orElse(column.name()),
                    column.type(),
                    column.notNull(),
                    known.isEmpty(),
                    column.defaultValue(),
                    column.generated()));
        }
        Layout layout = promises ? now.layout().withColumns(named) : new Layout(named, List.of(), null, List.of());
        return new Relation(now.id(), schema, name, now.kind(), layout, promises && now.appendOnly(), now.viewQuery());
    }
}
