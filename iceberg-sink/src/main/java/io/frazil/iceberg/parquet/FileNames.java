package io.frazil.iceberg.parquet;

import java.util.UUID;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.PropertyUtil;

/**
 * Where Frazil puts a table's files. Partitions have no folders: Iceberg needs none, and they would put users' values
 * into paths and be left behind empty.
 */
public final class FileNames {
    private static final String PREFIX = "frazil-";

    private FileNames() {}

    public static String newLocation(Table table, String extension) {
        return table.locationProvider().newDataLocation(PREFIX + UUID.randomUUID() + extension);
    }

    public static boolean isOwn(String location) {
        return of(location).startsWith(PREFIX);
    }

    /** The last part of a location. Within a table it is unique, however the folders before it are spelled. */
    public static String of(String location) {
        return location.substring(location.lastIndexOf('/') + 1);
    }

    public static long targetBytes(Table table) {
        return PropertyUtil.propertyAsLong(
                table.properties(),
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
    }
}
