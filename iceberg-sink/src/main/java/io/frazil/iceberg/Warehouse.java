package io.frazil.iceberg;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.catalog.CatalogSettings;
import io.frazil.iceberg.catalog.Catalogs;
import io.frazil.iceberg.catalog.EmbeddedCatalog.Listed;
import io.frazil.iceberg.catalog.TableCatalog;
import io.frazil.iceberg.catalog.WarehousePlace;
import io.frazil.iceberg.rest.CatalogService;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.slf4j.LoggerFactory;

/**
 * A server's way into the lake: the embedded catalog in its folder, and the outside catalogs that statements name.
 * Nothing is loaded or created until it is needed, or the folder has been moved. Thread-safe.
 */
public final class Warehouse implements AutoCloseable {
    private final Storage storage;
    private final Catalogs catalogs;
    private final long spoolQuotaBytes;
    private final UnaryOperator<TableCatalog> decorator;
    private final List<SpooledSink> sinks = new CopyOnWriteArrayList<>();
    private final Map<String, Object> preparingByPlace = new ConcurrentHashMap<>();

    /** A warehouse in {@code folder}, whose sinks may each spool {@code spoolQuotaBytes} before they are full. */
    public Warehouse(Storage storage, Path folder, long spoolQuotaBytes) {
        this(storage, folder, spoolQuotaBytes, UnaryOperator.identity());
    }

    /** A warehouse whose catalog is wrapped by {@code decorator}, which is how tests make it fail. */
    Warehouse(Storage storage, Path folder, long spoolQuotaBytes, UnaryOperator<TableCatalog> decorator) {
        this.storage = storage;
        catalogs = new Catalogs(storage, folder);
        this.spoolQuotaBytes = spoolQuotaBytes;
        this.decorator = decorator;
        try {
            if (WarehousePlace.hasChanged(storage, folder)) {
                // Now, because other engines may read the tables before any sink does.
                catalogs.embedded();
            }
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(Warehouse.class).warn("could not open the warehouse in {}", folder, e);
        }
    }

    /**
     * Finds or creates a new sink's table, checks it, and gives the state to open the sink from. If {@link
     * SinkState.Target#predecessor} is there, the caller must resume from its offsets or refuse the sink.
     */
    public SinkState prepare(SinkDefinition definition) {
        if (sinks.stream().anyMatch(sink -> sink.writesTo(definition))) {
            throw new SqlException(SqlState.OBJECT_IN_USE, "another sink writes to " + SinkTable.describe(definition));
        }
        try {
            // Two statements that both found the table missing would both create it.
            synchronized (preparingByPlace.computeIfAbsent(definition.catalog().place(), place -> new Object())) {
                return TablePreparation.prepare(catalog(definition.catalog()), definition);
            }
        } catch (RuntimeException e) {
            throw SinkTable.explain("open", definition, e);
        }
    }

    /**
     * Opens a sink, new or checkpointed, without touching the lake. Its spool is cut back to {@code state}.
     *
     * @param sinkFolder a folder for this sink alone, which is made if missing
     */
    public Sink open(SinkDefinition definition, SinkState state, Path sinkFolder, RejectedRows rejected) {
        SinkTable table = new SinkTable(() -> catalog(definition.catalog()), definition, state.target());
        SpooledSink sink = new SpooledSink(storage, sinkFolder, table, state, spoolQuotaBytes, rejected);
        sinks.add(sink);
        sink.whenClosed(() -> sinks.remove(sink));
        return sink;
    }

    public boolean hasTableOf(SinkDefinition definition) {
        return catalog(definition.catalog())
                .find(definition.database(), definition.table(), file -> {})
                .isPresent();
    }

    /** The catalog that {@code settings} name. No outside service is contacted until a table is asked for. */
    public TableCatalog catalog(CatalogSettings settings) {
        return decorator.apply(catalogs.open(settings));
    }

    /** The embedded catalog over Iceberg's REST protocol, with only the tables that are {@code readable}. */
    public CatalogService restCatalog(Predicate<Listed> readable) {
        return new CatalogService(catalogs.embedded(), readable);
    }

    /** Closes the sinks that are still open. */
    @Override
    public void close() {
        sinks.forEach(SpooledSink::close);
    }
}
