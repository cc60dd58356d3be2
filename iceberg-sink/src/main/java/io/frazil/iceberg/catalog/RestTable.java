package io.frazil.iceberg.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import io.frazil.iceberg.catalog.RestClient.Reply;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.UpdateRequirement;
import org.apache.iceberg.UpdateRequirement.AssertRefSnapshotID;
import org.apache.iceberg.UpdateRequirements;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequestParser;
import org.apache.iceberg.util.LocationUtil;

/** A table of a REST catalog. Every commit, even of properties alone, requires that the current snapshot is its base's. */
final class RestTable implements TableOperations {
    private static final String METADATA_LOCATION = "metadata-location";

    private final RestClient client;
    private final String path;
    private final TableStorage storage;
    private final FileIO files;
    private TableMetadata current;

    RestTable(RestClient client, String path, TableStorage storage, FileIO files, JsonNode loaded) {
        this.client = client;
        this.path = path;
        this.storage = storage;
        this.files = files;
        storage.renew(client.configuration(), loaded);
        current = metadata(loaded);
    }

    @Override
    public TableMetadata current() {
        return current;
    }

    @Override
    public TableMetadata refresh() {
        JsonNode loaded = client.expect(client.send(path, null));
        storage.renew(client.configuration(), loaded);
        if (!loaded.path(METADATA_LOCATION).asText().equals(current.metadataFileLocation())) {
            TableMetadata newer = metadata(loaded);
            if (!newer.uuid().equals(current.uuid())) {
                throw new IllegalStateException("it was dropped and created again");
            }
            current = newer;
        }
        return current;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata changed) {
        String request =
                UpdateTableRequestParser.toJson(new UpdateTableRequest(requirements(base, changed), changed.changes()));
        Reply reply;
        try {
            reply = client.send(path, request);
        } catch (RuntimeException e) {
            throw new CommitStateUnknownException(e);
        }
        if (reply.isError(409)) {
            throw new CommitFailedException("%s", client.refusal(reply).getMessage());
        }
        if (!reply.isSuccess() || !reply.body().has("metadata")) {
            // A proxy may have given up on a request that the catalog goes on with.
            throw new CommitStateUnknownException(client.refusal(reply));
        }
        current = metadata(reply.body());
    }

    @Override
    public FileIO io() {
        return files;
    }

    @Override
    public String metadataFileLocation(String fileName) {
        String folder = current.property(TableProperties.WRITE_METADATA_LOCATION, current.location() + "/metadata");
        return LocationUtil.stripTrailingSlash(folder) + "/" + fileName;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(current.location(), current.properties());
    }

    private static List<UpdateRequirement> requirements(TableMetadata base, TableMetadata changed) {
        List<UpdateRequirement> requirements =
                new ArrayList<>(UpdateRequirements.forUpdateTable(base, changed.changes()));
        requirements.removeIf(requirement ->
                requirement instanceof AssertRefSnapshotID ref && ref.refName().equals(SnapshotRef.MAIN_BRANCH));
        Snapshot snapshot = base.currentSnapshot();
        requirements.add(
                new AssertRefSnapshotID(SnapshotRef.MAIN_BRANCH, snapshot == null ? null : snapshot.snapshotId()));
        return requirements;
    }

    private static TableMetadata metadata(JsonNode loaded) {
        return TableMetadataParser.fromJson(loaded.path(METADATA_LOCATION).asText(), loaded.path("metadata"));
    }
}
