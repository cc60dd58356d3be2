package io.frazil.iceberg.catalog;

import io.frazil.core.option.Options;
import io.frazil.iceberg.files.FileStore;
import io.frazil.iceberg.files.LocalFiles;
import io.frazil.iceberg.files.S3Settings;
import io.frazil.iceberg.files.TableFiles;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Opens catalogs by their settings. An outside one is kept, with its clients and tokens, for as long as a sink, source or
 * archive holds the settings that it was first opened by. Opening contacts nothing. Thread-safe.
 */
public final class Catalogs {
    private final Storage storage;
    private final Path embeddedFolder;
    private final Map<CatalogSettings, TableCatalog> outside = new WeakHashMap<>();
    private @Nullable EmbeddedCatalog embedded;

    public Catalogs(Storage storage, Path embeddedFolder) {
        this.storage = storage;
        this.embeddedFolder = embeddedFolder;
    }

    /** The embedded catalog, which is created if it is missing. */
    public synchronized EmbeddedCatalog embedded() {
        if (embedded == null) {
            embedded = new EmbeddedCatalog(storage, embeddedFolder);
        }
        return embedded;
    }

    public synchronized TableCatalog open(CatalogSettings settings) {
        if (settings.isEmbedded()) {
            return embedded();
        }
        // The catalog gets a copy, or else it would keep its own key alive.
        return outside.computeIfAbsent(settings, key -> create(new CatalogSettings(key.options())));
    }

    private TableCatalog create(CatalogSettings settings) {
        Options options = settings.options();
        FileStore local = new LocalFiles(storage);
        S3Connection s3 = new S3Connection();
        TableFiles files = new TableFiles(local, () -> s3.with(S3Settings.of(options)));
        return switch (settings.type()) {
            case EMBEDDED -> embedded();
            case REST -> new RestTables(new RestClient(settings), local, options);
            case JDBC ->
                new JdbcTables(
                        settings.name(),
                        settings.warehouse().orElseThrow(),
                        new JdbcConnections(storage, settings::jdbcAddress, options),
                        files);
            case STORAGE -> new PathTables(settings.warehouse().orElseThrow(), files);
        };
    }
}
