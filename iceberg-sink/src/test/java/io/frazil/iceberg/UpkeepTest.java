package io.frazil.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.iceberg.SinkStatus.State;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class UpkeepTest extends UpsertFixture {
    private static final String COMPACTION = "enable_compaction";
    private static final String MAX_AGE = "snapshot_expiration_max_age_millis";

    @Test
    void smallFilesAreMergedInOrder() {
        SinkDefinition definition = define("history", ID, COMPACTION, "true");
        Sink sink = start(definition);
        for (int epoch = 1; epoch <= 8; epoch++) {
            epoch(sink, epoch);
            sink.flush().join();
        }
        await(() -> tasks(table(definition).newScan()).size() == 1);
        assertThat(records(definition))
                .map(row -> row.get(0))
                .isEqualTo(LongStream.rangeClosed(1, 8).boxed().toList());
        assertThat(table(definition).currentSnapshot().summary()).containsEntry("frazil.epoch", "8");
    }

    @Test
    void filesWithAnotherEnginesColumnAreLeftAlone() {
        SinkDefinition definition = define("history", ID, COMPACTION, "true");
        Sink sink = start(definition);
        Table table = table(definition);
        table.updateSchema().addColumn("note", Types.StringType.get()).commit();
        Record theirs = GenericRecord.create(table.schema()).copy("id", 0L, "note", "theirs");
        table.newAppend()
                .appendFile(writeAsAnotherEngine(table, List.of(theirs)))
                .commit();
        for (int epoch = 1; epoch <= 8; epoch++) {
            epoch(sink, epoch);
            sink.flush().join();
        }
        await(() -> tasks(table(definition).newScan()).size() == 2);
        assertThat(records(definition)).hasSize(9).contains(theirs);
    }

    /** The compaction is held up past its share of time, so a commit comes between its copying and its own commit. */
    @ParameterizedTest
    @ValueSource(strings = {"2", "3"})
    void rowsThatChangeDuringACompactionStayChanged(String format) throws IOException {
        SinkDefinition definition = upsert(COMPACTION, "true", "format_version", format);
        Sink sink = start(definition);
        for (int key = 0; key < 7; key++) {
            set(sink, key, "first");
            set(sink, key + 100, "first");
            commit(sink);
        }
        CompletableFuture<Void> copying = new CompletableFuture<>();
        CompletableFuture<Void> commitWaits = new CompletableFuture<>();
        lake.hook = step -> {
            if (step.equals("before io") && isCompacting() && copying.complete(null)) {
                commitWaits.join();
                long began = System.nanoTime();
                await(() -> System.nanoTime() - began > 300_000_000);
            }
        };
        set(sink, 7, "first");
        commit(sink);
        copying.join();
        set(sink, 0, "second");
        set(sink, 5, null);
        publish(sink);
        CompletableFuture<Void> flush = sink.flush();
        commitWaits.complete(null);
        flush.join();
        await(() -> operations(definition).contains("replace"));
        assertCommitted(definition);

        set(sink, 0, null);
        set(sink, 100, "moved");
        commit(sink);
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
        Path uncommitted = Path.of(
                writeAsAnotherEngine(table, records(definition)).location().substring("file://".length()));
        for (String value : List.of("expired", "read")) {
            set(sink, 1, value);
            commit(sink);
        }
        try (SinkView reader = sink.view()) {
            set(sink, 1, "last");
            commit(sink);
            sink.checkpointed(sink.freeze());
            await(() -> operations(definition).size() == 3);
            assertThat(read(reader, 0, 1)).containsExactly("1|read");
        }
        await(() -> operations(definition).size() == 2);
        sink.drop();
        assertThat(table(definition).snapshot(tagged)).isNotNull();
        assertThat(strayFiles(definition)).containsExactly(uncommitted);
    }

    /** Each round has a commit that deletes, a compaction and an expiry, and dies one step later than the last. */
    @Tag("full")
    @Test
    void aCrashAtAnyStepOfUpkeepLosesNothingAndLeavesNothing() throws IOException {
        Set<String> crashPoints = Set.of("before syncFolder", "before commit", "after commit", "after delete");
        SinkDefinition plain = upsert("enable_snapshot_expiration", "false");
        SinkDefinition keptUp = upsert(COMPACTION, "true", MAX_AGE, "0");
        SinkState checkpoint = warehouse.prepare(plain);
        table(plain)
                .updateProperties()
                .set(TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "1")
                .commit();
        int round = 0;
        for (boolean crashed = true; crashed; ) {
            try (Sink sink = open(plain, checkpoint)) {
                sink.start();
                for (int commit = 0; commit < 7; commit++) {
                    set(sink, commit, "round " + round);
                    commit(sink);
                }
                checkpoint = sink.freeze();
            }
            AtomicInteger stepsLeft = new AtomicInteger(++round);
            AtomicBoolean dead = new AtomicBoolean();
            lake.hook = step -> {
                if (dead.get() || (crashPoints.contains(step) && stepsLeft.decrementAndGet() == 0)) {
                    dead.set(true);
                    throw new IllegalStateException("the process is dead");
                }
            };
            try (Sink doomed = open(keptUp, checkpoint)) {
                add(doomed, PAIR, -1, "0", model.get(0L));
                add(doomed, PAIR, 1, "0", "last");
                publish(doomed);
                CompletableFuture<Void> unused = doomed.flush();
                doomed.start();
                await(() -> dead.get() || isKeptUp(doomed, keptUp));
                crashed = dead.get();
            }
            lake.hook = step -> {};
            try (Sink recovered = open(plain, checkpoint)) {
                set(recovered, 0, "last");
                publish(recovered, lastEpoch);
                assertThat(read(recovered, 2)).containsExactlyInAnyOrderElementsOf(modelRows());
                recovered.start();
                set(recovered, 1, "after");
                commit(recovered);
                checkpoint = recovered.freeze();
            }
            assertCommitted(plain);
            assertThat(strayFiles(plain)).as("after a crash at step " + round).isEmpty();
        }
        assertThat(round).isGreaterThan(20);
    }

    @Test
    void aLostReplyToAnyKindOfCommitChangesNothing() throws IOException {
        SinkDefinition definition = upsert(COMPACTION, "true", MAX_AGE, "0", "format_version", "3");
        Sink sink = start(definition);
        AtomicInteger commits = new AtomicInteger();
        // The second of each two is the one that takes the table over again.
        lake.hook = step -> {
            if (step.equals("after commit") && commits.incrementAndGet() % 2 == 0) {
                throw new CommitStateUnknownException(new IOException("timed out"));
            }
        };
        for (int commit = 0; commit < 8; commit++) {
            set(sink, 0, "commit " + commit);
            set(sink, commit + 1, "stays");
            commit(sink);
        }
        await(() -> {
            sink.checkpointed(sink.freeze());
            return operations(definition).equals(List.of("replace"));
        });
        lake.hook = step -> {};
        set(sink, 1, null);
        commit(sink);
        assertThat(sink.status().state()).isEqualTo(State.RUNNING);
        sink.drop();
        assertCommitted(definition);
        assertThat(strayFiles(definition)).isEmpty();
    }

    @Tag("full")
    @Test
    void filesAndMetadataLevelOffOverTwoThousandCommits() throws IOException {
        SinkDefinition definition = upsert(COMPACTION, "true", MAX_AGE, "0");
        Sink sink = start(definition);
        Path folder = root.resolve("public/pairs");
        for (int commit = 1; commit <= 2000; commit++) {
            set(sink, random.nextInt(20), "commit " + commit);
            commit(sink);
            sink.checkpointed(sink.freeze());
            if (commit % 50 == 0) {
                // Each commit writes five files. What is left is what came since the last expiry.
                assertThat(sizes(folder, "data").count()
                                + sizes(folder, "metadata").count())
                        .isLessThan(1000);
                assertThat(sizes(folder, "metadata").sum()).isLessThan(12 << 20);
            }
        }
        await(() -> {
            sink.checkpointed(sink.freeze());
            return operations(definition).size() == 1;
        });
        sink.drop();
        assertCommitted(definition);
        assertThat(strayFiles(definition)).isEmpty();
        assertThat(sizes(folder, "data").count()).isLessThan(8);
    }

    private boolean isKeptUp(Sink sink, SinkDefinition definition) {
        return sink.status().committed().epoch() == lastEpoch
                && tasks(table(definition).newScan()).size() <= 2
                && operations(definition).size() <= 3;
    }

    /** The sizes of the files in a folder. */
    private static LongStream sizes(Path table, String folder) {
        return Arrays.stream(table.resolve(folder).toFile().listFiles()).mapToLong(File::length);
    }

    private static boolean isCompacting() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().endsWith(".Compaction")));
    }

    private List<String> operations(SinkDefinition definition) {
        return StreamSupport.stream(table(definition).snapshots().spliterator(), false)
                .map(Snapshot::operation)
                .toList();
    }
}
