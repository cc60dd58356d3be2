package io.frazil.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.relocated.com.google.common.collect.Lists;
import org.junit.jupiter.api.Test;

final class MovedWarehouseTest extends SinkFixture {
    private final SinkDefinition definition = define("orders", ID);

    @Test
    void keepsEverySnapshotAndTheSinkGoesOn() throws IOException {
        SinkState state = commitThreeEpochs();
        List<Snapshot> before = Lists.newArrayList(table(definition).snapshots());

        moveTo("elsewhere/deeper");
        moveTo("warehouse/within");

        Table table = table(definition);
        for (int i = 0; i < before.size(); i++) {
            long id = before.get(i).snapshotId();
            assertThat(table.snapshot(id).summary()).isEqualTo(before.get(i).summary());
            assertThat(IcebergGenerics.read(table).useSnapshot(id).build()).hasSize(i + 1);
        }
        Sink sink = open(definition, state);
        sink.start();
        epoch(sink, 4);
        sink.flush().join();
        assertThat(read(sink, 1)).containsExactly("1", "2", "3", "4");
        assertThat(committedIds(definition)).containsExactly(1L, 2L, 3L, 4L);
        assertThat(strayFiles(definition)).isEmpty();
    }

    @Test
    void clearsAwayACommitThatWasCutShortBeforeTheMove() throws IOException {
        SinkState state = commitThreeEpochs();
        String location = table(definition).location();
        Files.createFile(root.resolve("public/orders/data/orphan.parquet"));
        Path list = home.resolve(state.end().marker().sinkId()).resolve("unsettled");
        try (UnsettledFiles unsettled = new UnsettledFiles(plainStorage, list)) {
            unsettled.add(4, location + "/data/orphan.parquet", location);
        }

        moveTo("elsewhere");

        Sink sink = open(definition, state);
        sink.start();
        epoch(sink, 4);
        sink.flush().join();
        assertThat(strayFiles(definition)).isEmpty();
    }

    @Test
    void aTableWithPositionDeletesStaysAsItWasAndHoldsUpNoOther() throws IOException {
        commitThreeEpochs();
        SinkDefinition other = define("other", ID);
        warehouse.prepare(other);
        Table table = table(definition);
        table.newRowDelta()
                .addDeletes(FileMetadata.deleteFileBuilder(table.spec())
                        .ofPositionDeletes()
                        .withPath(table.location() + "/data/deletes.parquet")
                        .withFormat(FileFormat.PARQUET)
                        .withFileSizeInBytes(1)
                        .withRecordCount(1)
                        .build())
                .commit();
        Map<String, String> summary = table.currentSnapshot().summary();

        moveTo("elsewhere");
        assertThatThrownBy(() -> warehouse.prepare(definition)).hasMessageContaining("is outside the warehouse");
        assertThat(table(other).location()).endsWith("/elsewhere/public/other");

        moveTo("warehouse");
        assertThat(table(definition).currentSnapshot().summary()).isEqualTo(summary);
        assertThat(table(other).location()).endsWith("/warehouse/public/other");
    }

    private SinkState commitThreeEpochs() {
        try (Sink sink = start(definition)) {
            for (long epoch = 1; epoch <= 3; epoch++) {
                epoch(sink, epoch);
                sink.flush().join();
            }
            return sink.freeze();
        }
    }

    private void moveTo(String place) throws IOException {
        warehouse.close();
        Files.createDirectories(home.resolve(place).getParent());
        root = Files.move(root, home.resolve(place));
        warehouse = new Warehouse(plainStorage, root, QUOTA);
    }
}
