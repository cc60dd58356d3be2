package io.frazil.iceberg;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A marker as it is spelled in table properties and in snapshot summaries. */
final class MarkerProperties {
    /** Stored beside the marker: whether the table's rows are those of an upsert sink. */
    static final String UPSERTS = "frazil.upserts";

    private static final String SINK_ID = "frazil.sink-id";
    private static final String EPOCH = "frazil.epoch";
    private static final String ROWS = "frazil.rows";
    private static final String OFFSETS = "frazil.offsets";
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private MarkerProperties() {}

    static Map<String, String> write(Marker marker) {
        return Map.of(
                SINK_ID, marker.sinkId(),
                EPOCH, Long.toString(marker.epoch()),
                ROWS, Long.toString(marker.rows()),
                OFFSETS, JSON.valueToTree(marker.offsets()).toString());
    }

    /** The marker among {@code properties}, if there is one. */
    static @Nullable Marker read(Map<String, String> properties) {
        String sinkId = properties.get(SINK_ID);
        if (sinkId == null) {
            return null;
        }
        try {
            return new Marker(
                    sinkId,
                    Long.parseLong(properties.getOrDefault(EPOCH, "")),
                    Long.parseLong(properties.getOrDefault(ROWS, "")),
                    List.of(JSON.readValue(properties.getOrDefault(OFFSETS, ""), SourceOffset[].class)));
        } catch (NumberFormatException | JsonProcessingException e) {
            throw new SqlException(
                    SqlState.DATA_CORRUPTED, "the \"frazil.\" properties of the Iceberg table have been altered", e);
        }
    }
}
