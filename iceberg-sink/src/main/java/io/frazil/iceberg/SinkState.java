package io.frazil.iceberg;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a checkpoint keeps of a sink, besides its definition and its spool.
 *
 * @param committed the last commit that the sink knew of. The table may be further on
 * @param end the end of the last epoch
 */
public record SinkState(Target target, History committed, Boundary end) {
    /**
     * The table as the sink found it when it was created.
     *
     * @param predecessor the marker that an earlier sink left there, if any
     * @param requiredColumns those in which the table, made by another engine, allows no null
     * @param replacesRows whether an earlier upsert sink left rows there, which go with the first commit
     */
    public record Target(
            String tableUuid,
            int schemaId,
            @Nullable Marker predecessor,
            List<Integer> requiredColumns,
            boolean replacesRows) {
        /** A state stored by an earlier version lacks the last components. */
        public Target {
            requiredColumns = requireNonNullElse(requiredColumns, List.of());
        }

        /** Whether the table's rows are still another sink's when this one has come to {@code boundary}. */
        boolean hasForeignRows(Boundary boundary) {
            return replacesRows && boundary.marker().epoch() == Marker.NO_EPOCH;
        }
    }

    /** The end of an epoch, and the position in the spool just after its rows. */
    public record Boundary(Marker marker, long position) {}

    /**
     * A snapshot that holds the sink's rows up to a boundary.
     *
     * @param snapshotId null while the table has no snapshot
     * @param tableRows the rows of the snapshot, whoever wrote them, or 0 if its summary does not say
     * @param hasDeleteFiles whether rows can be counted only by reading them, because of delete files or missing totals
     */
    public record History(Boundary upTo, @Nullable Long snapshotId, long tableRows, boolean hasDeleteFiles) {}
}
