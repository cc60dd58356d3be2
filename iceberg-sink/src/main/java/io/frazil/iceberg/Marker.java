package io.frazil.iceberg;

import java.util.List;

/**
 * How far a sink had come at the end of an epoch. Every commit stores one in the table.
 *
 * @param rows how many rows this sink had taken since it was created
 */
public record Marker(String sinkId, long epoch, long rows, List<SourceOffset> offsets) {
    /** The epoch of a sink that has not ended one yet. */
    public static final long NO_EPOCH = -1;

    public Marker {
        offsets = List.copyOf(offsets);
    }
}
