package io.frazil.core.plan;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an ad-hoc {@link Scan} reads of a relation that lies in an Iceberg table.
 *
 * @param version names a snapshot, by its identifier if it is a {@code bigint} and otherwise by a time at which it was
 *     current. It uses no columns. Without it, the relation is read as it is now
 */
public record History(Subject subject, @Nullable Expression version) {
    /** The rows of a table, or one of the relations that describe it. */
    public enum Subject {
        ROWS(""),
        SNAPSHOTS(
                "$snapshots",
                new Field("committed_at", SqlType.TIMESTAMPTZ),
                new Field("snapshot_id", SqlType.INT8),
                new Field("parent_id", SqlType.INT8),
                new Field("operation", SqlType.TEXT),
                new Field("manifest_list", SqlType.TEXT),
                new Field("summary", SqlType.JSONB),
                new Field("sequence_number", SqlType.INT8),
                new Field("is_current", SqlType.BOOLEAN)),
        FILES(
                "$files",
                new Field("content", SqlType.INT4),
                new Field("file_path", SqlType.TEXT),
                new Field("file_format", SqlType.TEXT),
                new Field("spec_id", SqlType.INT4),
                new Field("partition", SqlType.TEXT),
                new Field("record_count", SqlType.INT8),
                new Field("file_size_in_bytes", SqlType.INT8),
                new Field("sequence_number", SqlType.INT8));

        private final String suffix;

        @SuppressWarnings("ImmutableEnumChecker") // the list is unmodifiable, and fields are records
        private final List<Field> columns;

        Subject(String suffix, Field... columns) {
            this.suffix = suffix;
            this.columns = List.of(columns);
        }

        /** What follows the relation's name in a query. */
        public String suffix() {
            return suffix;
        }

        /** Its columns, unless they are those of the relation. */
        public List<Field> columns() {
            return columns;
        }
    }
}
