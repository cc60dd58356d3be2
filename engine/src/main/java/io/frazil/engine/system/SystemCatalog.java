package io.frazil.engine.system;

import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.DeadLetters;
import io.frazil.engine.pipeline.Moment;
import io.frazil.sql.catalog.Layout;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the system's own relations. Stored plain views refer to them by identifier, so a new one goes last. */
public final class SystemCatalog {
    private static final long FIRST_VIEW_ID = 2;
    private static final List<SystemView> VIEWS = List.of(
            new SourcesView(),
            new ViewsView(),
            new SinksView(),
            new OffsetsView(),
            new LineageView(),
            new WatermarksView(),
            new FillsView());

    private static final List<CatalogEntry> ENTRIES = Stream.concat(
                    Stream.of(DeadLetters.ENTRY),
                    IntStream.range(0, VIEWS.size()).mapToObj(SystemCatalog::entry))
            .toList();

    private SystemCatalog() {}

    private static CatalogEntry entry(int index) {
        SystemView view = VIEWS.get(index);
        Layout layout = Layout.of(view.columns(), List.of());
        return CatalogEntry.of(
                FIRST_VIEW_ID + index, DeadLetters.SCHEMA, view.name(), layout, "", Set.of(), new Body.SystemView());
    }

    public static boolean isSystemSchema(String schema) {
        return schema.equals(DeadLetters.SCHEMA);
    }

    public static List<CatalogEntry> entries() {
        return ENTRIES;
    }

    public static Optional<CatalogEntry> find(String name) {
        return ENTRIES.stream().filter(entry -> entry.name().equals(name)).findFirst();
    }

    public static Optional<CatalogEntry> find(long id) {
        return ENTRIES.stream().filter(entry -> entry.id() == id).findFirst();
    }

    /** The rows of a relation, if it is one that is computed when it is read. */
    public static Optional<RowBuffer> compute(long id, CatalogState catalog, Moment moment) {
        if (id < FIRST_VIEW_ID || id >= FIRST_VIEW_ID + VIEWS.size()) {
            return Optional.empty();
        }
        SystemView view = VIEWS.get((int) (id - FIRST_VIEW_ID));
        RowBuffer rows = new RowBuffer(Field.types(view.columns()));
        view.fill(catalog, moment, rows);
        return Optional.of(rows);
    }
}
