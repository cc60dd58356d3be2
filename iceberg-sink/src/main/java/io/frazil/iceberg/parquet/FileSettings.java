package io.frazil.iceberg.parquet;

import static org.apache.iceberg.util.PropertyUtil.propertyAsBoolean;
import static org.apache.iceberg.util.PropertyUtil.propertyAsInt;
import static org.apache.iceberg.util.PropertyUtil.propertyAsLong;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.TableProperties;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.codec.ZstandardCodec;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** What a table's properties say of its Parquet files. */
record FileSettings(Map<String, String> properties) {
    /** Well within what one buffer holds. */
    private static final int LARGEST_PAGE_BYTES = 64 << 20;

    long rowGroupBytes() {
        return propertyAsLong(
                properties,
                TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES,
                TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES_DEFAULT);
    }

    int pageBytes() {
        return Math.min(
                LARGEST_PAGE_BYTES,
                propertyAsInt(
                        properties,
                        TableProperties.PARQUET_PAGE_SIZE_BYTES,
                        TableProperties.PARQUET_PAGE_SIZE_BYTES_DEFAULT));
    }

    int pageRows() {
        return propertyAsInt(
                properties, TableProperties.PARQUET_PAGE_ROW_LIMIT, TableProperties.PARQUET_PAGE_ROW_LIMIT_DEFAULT);
    }

    int dictionaryBytes() {
        return Math.min(
                LARGEST_PAGE_BYTES,
                propertyAsInt(
                        properties,
                        TableProperties.PARQUET_DICT_SIZE_BYTES,
                        TableProperties.PARQUET_DICT_SIZE_BYTES_DEFAULT));
    }

    boolean allowsDictionary(ColumnDescriptor column) {
        return propertyAsBoolean(
                properties,
                TableProperties.PARQUET_DICT_ENCODING_ENABLED_COLUMN_PREFIX + String.join(".", column.getPath()),
                true);
    }

    CompressionCodecName codec() {
        return CompressionCodecName.fromConf(properties.getOrDefault(
                TableProperties.PARQUET_COMPRESSION, TableProperties.PARQUET_COMPRESSION_DEFAULT));
    }

    Configuration codecOptions() {
        Configuration options = new Configuration(false);
        String level = properties.get(TableProperties.PARQUET_COMPRESSION_LEVEL);
        if (level != null) {
            options.set(ZstandardCodec.PARQUET_COMPRESS_ZSTD_LEVEL, level);
        }
        return options;
    }
}
