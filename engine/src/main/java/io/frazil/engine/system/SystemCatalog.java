package io.frazil.engine.system;

import com.google.common.collect.Maps;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.plan.Scan;
import io.frazil.core.type.Field;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.DeadLetters;
import io.frazil.engine.system.inventory.Inventory;
import io.frazil.engine.system.postgres.Declaration;
import io.frazil.engine.system.postgres.PostgresRelations;
import io.frazil.sql.catalog.Layout;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;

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
            new FillsView(),
            new ArchivesView());

    /** The views that others than superusers get, filled from a catalog that shows only what the reader may see. */
    private static final Set<String> BY_RELATION =
            Set.of("sources", "views", "sinks", "offsets", "lineage", "watermarks");

    private static final Map<Long, Declaration<?>> DECLARED =
            Maps.uniqueIndex(PostgresRelations.all(), Declaration::oid);

    private static final List<CatalogEntry> ENTRIES = Stream.of(
                    Stream.of(DeadLetters.ENTRY),
                    IntStream.range(0, VIEWS.size())
                            .mapToObj(index -> entry(
                                    FIRST_VIEW_ID + index,
                                    DeadLetters.SCHEMA,
                                    VIEWS.get(index).name(),
                                    VIEWS.get(index).columns())),
                    DECLARED.values().stream()
                            .map(declared ->
                                    entry(declared.oid(), declared.schema(), declared.name(), declared.fields())))
            .flatMap(entries -> entries)
            .toList();

    private static final Map<Long, CatalogEntry> BY_ID = Maps.uniqueIndex(ENTRIES, CatalogEntry::id);
    private static final Map<List<String>, CatalogEntry> BY_NAME =
            Maps.uniqueIndex(ENTRIES, entry -> List.of(entry.schema(), entry.name()));

    private SystemCatalog() {}

    private static CatalogEntry entry(long id, String schema, String name, List<Field> columns) {
        return CatalogEntry.of(id, schema, name, Layout.of(columns, List.of()), "", Set.of(), new Body.SystemView());
    }

    public static boolean isSystemSchema(String schema) {
        return Inventory.isSystemSchema(schema);
    }

    public static List<CatalogEntry> entries() {
        return ENTRIES;
    }

    public static Optional<CatalogEntry> find(String schema, String name) {
        return Optional.ofNullable(BY_NAME.get(List.of(schema, name)));
    }

    public static Optional<CatalogEntry> find(long id) {
        return Optional.ofNullable(BY_ID.get(id));
    }

    /** Whether a relation is one that is computed when it is read. */
    public static boolean isComputed(long id) {
        return id >= FIRST_VIEW_ID && id < CatalogState.FIRST_USER_ID;
    }

    /** Reads a relation that {@link #isComputed}. */
    public static BatchCursor scan(Scan scan, Inventory inventory, BufferAllocator allocator) {
        Declaration<?> declared = DECLARED.get(scan.relation());
        if (declared != null) {
            RowBuffer rows = new RowBuffer(scan.types());
            declared.forEachRow(inventory, scan.columns(), rows::add);
            return rows.scan(allocator);
        }
        SystemView view = VIEWS.get((int) (scan.relation() - FIRST_VIEW_ID));
        int lastError = view.columns().stream().map(Field::name).toList().indexOf("last_error");
        RowBuffer rows = new RowBuffer(Field.types(view.columns()), Map.of(lastError, inventory.session()::conceal));
        Authority authority = inventory.session().authority();
        if (authority.isSuperuser()) {
            view.fillUnowned(inventory.catalog(), inventory.moment(), rows);
            view.fill(inventory.catalog(), inventory.moment(), rows);
        } else if (BY_RELATION.contains(view.name())) {
            view.fill(inventory.catalog().showingOnly(authority::maySee), inventory.moment(), rows);
        }
        view.fill(inventory.session(), rows);
        return rows.scan(scan.columns(), allocator);
    }
}
