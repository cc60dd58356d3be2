package io.frazil.iceberg.commit;

import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/**
 * A table handle that sets properties in the same atomic swap as whatever is committed through it, and lets a guard
 * refuse each attempt. Iceberg retries a commit on a newer base by itself, so a check made beforehand would not do.
 *
 * @param guard is given the base and what is about to replace it
 */
record GuardedOperations(
        TableOperations table, Map<String, String> properties, BiConsumer<TableMetadata, TableMetadata> guard)
        implements TableOperations {
    @Override
    public void commit(TableMetadata base, TableMetadata changed) {
        TableMetadata marked =
                TableMetadata.buildFrom(changed).setProperties(properties).build();
        guard.accept(base, marked);
        table.commit(base, marked);
    }

    @Override
    public TableMetadata current() {
        return table.current();
    }

    @Override
    public TableMetadata refresh() {
        return table.refresh();
    }

    @Override
    public FileIO io() {
        return table.io();
    }

    @Override
    public String metadataFileLocation(String fileName) {
        return table.metadataFileLocation(fileName);
    }

    @Override
    public LocationProvider locationProvider() {
        return table.locationProvider();
    }
}
