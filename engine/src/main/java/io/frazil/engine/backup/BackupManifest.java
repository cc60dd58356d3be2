package io.frazil.engine.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.io.IOException;
import java.util.List;

/**
 * What makes some parts a backup. It is stored as a line of JSON and a line with that one's SHA-256, so the names of the
 * components are a file format.
 *
 * @param takenAt the time at which the backup began
 */
public record BackupManifest(int format, String takenAt, List<Part> parts) {
    static final int FORMAT = 1;

    private static final ObjectMapper JSON = new ObjectMapper();

    /** A file beside the manifest. In their order, the parts are one zip file. */
    public record Part(String name, long bytes, String sha256) {}

    public long bytes() {
        return parts.stream().mapToLong(Part::bytes).sum();
    }

    byte[] encode() throws IOException {
        return withChecksum(JSON.writeValueAsString(this)).getBytes(UTF_8);
    }

    static BackupManifest decode(byte[] stored, String place) throws IOException {
        String text = new String(stored, UTF_8);
        String json = text.lines().findFirst().orElse("");
        if (!text.equals(withChecksum(json))) {
            throw BackupPlace.damaged(place, "the checksum of its manifest is wrong");
        }
        JsonNode tree = JSON.readTree(json);
        if (tree.path("format").asInt() != FORMAT) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "the backup in \"" + place + "\" has format " + tree.path("format")
                            + ", which needs a later version of Frazil");
        }
        return JSON.treeToValue(tree, BackupManifest.class);
    }

    private static String withChecksum(String json) {
        return json + "\n" + Hashing.sha256().hashString(json, UTF_8) + "\n";
    }
}
