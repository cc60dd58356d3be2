package io.frazil.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.form.TextForm;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.History;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.iceberg.scan.LakeTable;
import io.frazil.iceberg.scan.ScanResources;
import io.frazil.iceberg.scan.SnapshotPins;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class UpkeepTest extends UpsertFixture {
    private static final String THIN_AFTER = "snapshot_expiration_thin_after";

    /** An age so long that all of a test's commits fall in one slot. */
    private static final String CENTURY = Long.toString(Duration.ofDays(36_500).toMillis());

    @Test
    void smallFilesAreMergedInOrderUnlessTheyHoldAnotherEnginesColumn() {
        SinkDefinition definition = define("history", ID, COMPACTION, "true");
        try (SteppedSink sink = stepped(definition, warehouse.prepare(definition))) {
            Table table = table(definition);
            table.updateSchema().addColumn("note", Types.StringType.get()).commit();
            Record theirs = GenericRecord.create(table.schema()).copy("id", 0L, "note", "theirs");
            table.newAppend()
                    .appendFile(writeAsAnotherEngine(table, List.of(theirs)))
                    .commit();
            for (int id = 1; id <= 8; id++) {
                add(sink, ID, 1, Integer.toString(id));
                sink.endAndCommit();
            }
            sink.keepUp();

            assertThat(tasks(table(definition).newScan())).hasSize(2);
            assertThat(records(definition))
                    .contains(theirs)
                    .map(row -> row.get(0))
                    .hasSize(9)
                    .containsSequence(LongStream.rangeClosed(1, 8).boxed().toList());
            assertThat(table(definition).currentSnapshot().summary()).containsEntry("frazil.epoch", "8");
        }
    }

    @Test
    void aFileThatHasLostHalfItsRowsIsWrittenAgain() {
        SinkDefinition definition = upsert(COMPACTION, "true");
        try (SteppedSink sink = stepped(definition, warehouse.prepare(definition))) {
            LongStream.range(0, 2000).forEach(key -> set(sink, key, "value"));
            sink.endAndCommit();
            LongStream.range(0, 1000).forEach(key -> set(sink, 2 * key, null));
            sink.endAndCommit();
            sink.keepUp();
        }
        assertThat(table(definition).currentSnapshot().summary())
                .containsEntry("total-records", "1000")
                .containsEntry("total-delete-files", "0");
        assertCommitted(definition);
    }

    @Test
    void manifestsAreMergedAndAFileWithoutRowsGoes() {
        SinkDefinition definition = upsert(COMPACTION, "true", "partition_by", "k");
        try (SteppedSink sink = stepped(definition, warehouse.prepare(definition))) {
            for (int key = 0; key < 17; key++) {
                set(sink, key, "alone in its partition");
                sink.endAndCommit();
            }
            sink.keepUp();
            Table table = table(definition);
            assertThat(table.currentSnapshot().allManifests(table.io())).hasSize(1);
            set(sink, 0, null);
            sink.endAndCommit();
            sink.keepUp();
            assertThat(table(definition).currentSnapshot().summary())
                    .containsEntry("total-data-files", "16")
                    .containsEntry("total-delete-files", "0");
        }
        assertCommitted(definition);
    }

    /** Under copy-on-write the commit replaces a source, and the compaction begins again. */
    @ParameterizedTest
    @CsvSource({"2, merge-on-read", "3, merge-on-read", "2, copy-on-write"})
    void rowsThatChangeDuringACompactionStayChanged(String format, String mode) throws IOException {
        SinkDefinition definition = upsert(COMPACTION, "true", "format_version", format, "write_mode", mode);
        try (SteppedSink sink = stepped(definition, warehouse.prepare(definition))) {
            commitEightFiles(sink);
            assertThat(sink.keepUpALittle()).isTrue();
            set(sink, 0, "second");
            set(sink, 5, null);
            sink.endAndCommit();
            assertThat(operations(definition)).doesNotContain("replace");
            sink.keepUp();
            assertThat(operations(definition)).containsOnlyOnce("replace");
            assertCommitted(definition);

            set(sink, 0, null);
            set(sink, 100, "moved");
            sink.endAndCommit();
        }
        assertCommitted(definition);
        assertThat(strayFiles(definition)).isEmpty();
    }

    @Test
    void aCompactionGivesWayToAnotherEngines() throws IOException {
        SinkDefinition definition = define("pairs", PAIR, COMPACTION, "true");
        try (SteppedSink sink = stepped(definition, warehouse.prepare(definition))) {
            commitEightFiles(sink);
            assertThat(sink.keepUpALittle()).isTrue();
            compactAsAnotherEngine(definition);
            sink.keepUp();
            set(sink, 50, "after");
            sink.endAndCommit();
        }
        assertCommitted(definition);
        assertThat(strayFiles(definition)).isEmpty();
    }

    @Test
    void expiryKeepsWhatReadersTagsAndOtherWritersNeed() throws IOException {
        SinkDefinition definition = upsert(MAX_AGE, "0", "write_mode", "copy-on-write");
        Sink sink = start(definition);
        set(sink, 1, "tagged");
        commit(sink);
        Table table = table(definition);
        long tagged = table.currentSnapshot().snapshotId();
        table.manageSnapshots().createTag("audit", tagged).commit();
        Path uncommitted = path(writeAsAnotherEngine(table, records(definition)).location());
        for (String value : List.of("expired", "read")) {
            set(sink, 1, value);
            commit(sink);
        }
        try (SinkView reader = sink.view()) {
            set(sink, 1, "last");
            commit(sink);
            sink.checkpointed(sink.freeze());
            awaitSnapshots(table, 3);
            assertThat(read(reader, 0, 1)).containsExactly("1|read");
        }
        awaitSnapshots(table, 2);
        sink.drop();
        assertThat(table.snapshot(tagged)).isNotNull();
        assertThat(strayFiles(definition)).containsExactly(uncommitted);
    }

    @Test
    void thinningKeepsTheNewestAndEveryFileOfWhatItKeeps() throws IOException {
        SinkDefinition definition = upsert(THIN_AFTER, "2", MAX_AGE, CENTURY, "write_mode", "copy-on-write");
        try (SteppedSink sink = stepped(definition, warehouse.prepare(definition))) {
            for (int commit = 0; commit < 8; commit++) {
                // Each file lives for three commits.
                set(sink, commit % 3, "commit " + commit);
                sink.endAndCommit();
            }
            List<Snapshot> all = snapshots(definition);
            sink.keepUp();
            assertThat(snapshots(definition)).isEqualTo(all);

            table(definition)
                    .manageSnapshots()
                    .createTag("audit", all.get(3).snapshotId())
                    .commit();
            set(sink, 0, "last");
            sink.endAndCommit();
            sink.letPass(Duration.ofHours(2));
            sink.keepUp();
            assertThat(snapshots(definition)).hasSize(4).startsWith(all.get(0), all.get(3), all.get(7));
            assertThat(strayFiles(definition)).isEmpty();
            assertThat(readAsOf(definition, all.get(2).timestampMillis())).containsExactly("0|commit 0");

            sink.letPass(Duration.ofDays(40_000));
            sink.keepUp();
            assertThat(snapshots(definition)).hasSize(2).startsWith(all.get(3));
            assertThatThrownBy(() -> readAsOf(definition, all.get(5).timestampMillis()))
                    .hasMessageContaining("no snapshot as old as");
        }
        assertCommitted(definition);
        assertThat(strayFiles(definition)).isEmpty();
    }

    @Test
    void thinningKeepsBothSidesOfARollback() throws IOException {
        SinkDefinition definition = define("pairs", PAIR, THIN_AFTER, "1", MAX_AGE, CENTURY);
        try (SteppedSink sink = stepped(definition, warehouse.prepare(definition))) {
            for (int key = 1; key <= 8; key++) {
                if (key == 6) {
                    sink.rollBack(snapshots(definition).get(2).snapshotId());
                }
                set(sink, key, "row");
                sink.endAndCommit();
            }
            sink.letPass(Duration.ofHours(2));
            sink.keepUp();
        }
        assertThat(snapshots(definition)).map(Snapshot::sequenceNumber).containsExactly(1L, 3L, 5L, 6L, 8L);
        assertThat(committedIds(definition)).containsExactly(1L, 2L, 3L, 6L, 7L, 8L);
        assertThat(strayFiles(definition)).isEmpty();
    }

    @Tag("full")
    @Test
    void filesAndMetadataLevelOffOverTwoThousandCommits() throws IOException {
        SinkDefinition definition = upsert(COMPACTION, "true", MAX_AGE, "0");
        Sink sink = start(definition);
        for (int commit = 1; commit <= 2000; commit++) {
            set(sink, commit % 10 == 0 ? random.nextInt(commit) : commit, "commit " + commit);
            commit(sink);
            sink.checkpointed(sink.freeze());
            if (commit % 50 == 0) {
                // A commit leaves three files or more. There are only those of the commits since the last expiry.
                assertThat(sizes("data").count() + sizes("metadata").count()).isLessThan(1000);
                assertThat(sizes("metadata").sum()).isLessThan(12 << 20);
            }
        }
        sink.drop();
        assertCommitted(definition);
        assertThat(tasks(table(definition).newScan())).hasSizeLessThan(16);
        assertThat(strayFiles(definition)).isEmpty();
    }

    private List<Snapshot> snapshots(SinkDefinition definition) {
        return StreamSupport.stream(table(definition).snapshots().spliterator(), false)
                .toList();
    }

    private List<String> readAsOf(SinkDefinition definition, long millis) {
        Table table = table(definition);
        List<LakeTable.Column> columns = IntStream.range(0, PAIR.size())
                .mapToObj(i -> new LakeTable.Column(
                        table.schema().columns().get(i), PAIR.get(i).type()))
                .toList();
        Datum time =
                TextForm.parse(SqlType.TIMESTAMPTZ, Instant.ofEpochMilli(millis).toString(), ZoneOffset.UTC);
        return read(new LakeTable(
                        "pairs", ((BaseTable) table).operations().current(), table.io(), columns, new SnapshotPins())
                .scan(
                        new History(History.Subject.ROWS, new Expression.Literal(time)),
                        new int[] {0, 1},
                        new ScanResources(allocator, new MemoryBudget(1 << 24), () -> {})));
    }

    private static void awaitSnapshots(Table table, int count) {
        await(() -> {
            table.refresh();
            return StreamSupport.stream(table.snapshots().spliterator(), false).count() <= count;
        });
        assertThat(table.snapshots()).hasSize(count);
    }

    private LongStream sizes(String folder) {
        return Arrays.stream(
                        root.resolve("public/pairs").resolve(folder).toFile().listFiles())
                .mapToLong(File::length);
    }
}
