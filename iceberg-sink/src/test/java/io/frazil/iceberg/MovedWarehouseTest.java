package io.frazil.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.bytes.Bytes;
import io.frazil.log.SegmentedLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.relocated.com.google.common.collect.Lists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
        Files.createFile(root.resolve("public/orders/data/orphan.parquet"));
        Path list = home.resolve(state.end().marker().sinkId()).resolve("unsettled");
        try (SegmentedLog unsettled = plainStorage.openLog(list, Long.MAX_VALUE)) {
            // As data format 1 lists files: after the epoch of their commit.
            for (Path file : filesUnder(root.resolve("public/orders/data"))) {
                unsettled.append(new Bytes().appendLong(3).appendUtf8("./data/" + file.getFileName()));
            }
        }

        moveTo("elsewhere");

        Sink sink = open(definition, state);
        sink.start();
        epoch(sink, 4);
        sink.flush().join();
        assertThat(strayFiles(definition)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void deletedRowsStayDeleted(int formatVersion) throws IOException {
        commitThreeEpochs();
        Table table = table(definition);
        table.updateProperties().set("format-version", "" + formatVersion).commit();
        List<String> files = Lists.newArrayList(table.snapshots()).stream()
                .skip(1)
                .map(snapshot ->
                        snapshot.addedDataFiles(table.io()).iterator().next().location())
                .sorted()
                .toList();
        RowDelta delta = table.newRowDelta();
        deleteFirstRows(table, files, formatVersion).forEach(delta::addDeletes);
        delta.commit();

        moveTo("elsewhere");
        moveTo("a/longer/name/than/before");

        assertThat(committedIds(definition)).containsExactly(1L);
    }

    private static List<DeleteFile> deleteFirstRows(Table table, List<String> files, int formatVersion)
            throws IOException {
        OutputFileFactory outputs = OutputFileFactory.builderFor(table, 0, 0)
                .format(formatVersion == 2 ? FileFormat.PARQUET : FileFormat.PUFFIN)
                .build();
        if (formatVersion == 3) {
            BaseDVFileWriter vectors = new BaseDVFileWriter(outputs, file -> null);
            files.forEach(file -> vectors.delete(file, 0, table.spec(), null));
            vectors.close();
            return vectors.result().deleteFiles();
        }
        List<DeleteFile> written = new ArrayList<>();
        for (String file : files) {
            PositionDeleteWriter<Void> positions = Parquet.writeDeletes(outputs.newOutputFile())
                    .withSpec(table.spec())
                    .buildPositionWriter();
            positions.write(PositionDelete.<Void>create().set(file, 0));
            positions.close();
            written.add(positions.toDeleteFile());
        }
        return written;
    }

    @Test
    void aTableThatCannotFollowStaysAsItWasAndHoldsUpNoOther() throws IOException {
        commitThreeEpochs();
        SinkDefinition other = define("other", ID);
        warehouse.prepare(other);
        Table table = table(definition);
        Files.writeString(root.resolve("public/orders/data/deletes.parquet"), "damaged");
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
