package io.frazil.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.iceberg.SinkStatus.State;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.junit.jupiter.api.Test;

final class ExactlyOnceTest extends SinkFixture {
    private static final Set<String> CRASH_POINTS =
            Set.of("before syncFolder", "after commit", "before delete", "after delete");

    private final SinkDefinition definition = define("history", ID);

    @Test
    void aCrashAtAnyStepOfACommitLosesNothingAndLeavesNothing() throws IOException {
        SinkState checkpoint = warehouse.prepare(definition);
        table(definition)
                .updateProperties()
                .set(TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "1")
                .set(TableProperties.MANIFEST_MIN_MERGE_COUNT, "2")
                .commit();
        long epoch = 0;
        for (boolean crashed = true; crashed; ) {
            epoch++;
            AtomicInteger stepsLeft = new AtomicInteger((int) epoch);
            lake.hook = step -> {
                if ((CRASH_POINTS.contains(step) ? stepsLeft.decrementAndGet() : stepsLeft.get()) <= 0) {
                    throw new IllegalStateException("the process is dead");
                }
            };
            try (Sink doomed = open(definition, checkpoint)) {
                doomed.start();
                epoch(doomed, epoch);
                CompletableFuture<Void> flush = doomed.flush();
                await(() -> flush.isDone() || doomed.status().state() != State.RUNNING);
                crashed = stepsLeft.get() <= 0;
            }
            lake.hook = step -> {};
            try (Sink recovered = open(definition, checkpoint)) {
                epoch(recovered, epoch);
                assertThat(read(recovered, 1)).hasSize((int) epoch).doesNotHaveDuplicates();
                recovered.start();
                recovered.flush().join();
                checkpoint = recovered.freeze();
            }
            assertThat(strayFiles(definition))
                    .as("after a crash at step " + epoch)
                    .isEmpty();
        }
        assertThat(epoch).isGreaterThan(10);
        assertThat(committedIds(definition))
                .isEqualTo(LongStream.rangeClosed(1, epoch).boxed().toList());
    }

    @Test
    void aLostReplyCommitsNothingTwice() throws IOException {
        Sink sink = start(definition);
        epoch(sink, 1);
        sink.flush().join();
        long epoch = 1;
        for (RuntimeException lost : List.of(
                new CommitStateUnknownException(new IOException("timed out")), new CommitFailedException("untrue"))) {
            lake.hook = step -> {
                if (step.equals("after commit")) {
                    lake.hook = next -> {};
                    throw lost;
                }
            };
            epoch(sink, ++epoch);
            sink.flush().join();
        }
        assertThat(committedIds(definition)).containsExactly(1L, 2L, 3L);
        assertThat(read(sink, 1)).containsExactly("1", "2", "3");
        assertThat(strayFiles(definition)).isEmpty();
    }

    /** Only a new snapshot makes such a catalog refuse a request that is still on its way. */
    @Test
    void whereOnlySnapshotsAreComparedAnUnansweredCommitIsDefeatedByAnEmptyOne() throws IOException {
        lake.comparesOnlySnapshots = true;
        Sink sink = start(definition);
        epoch(sink, 1);
        sink.flush().join();
        lake.hook = step -> {
            if (step.equals("before commit")) {
                lake.hook = next -> {};
                throw new CommitStateUnknownException(new IOException("timed out"));
            }
        };
        epoch(sink, 2);
        sink.flush().join();
        assertThat(table(definition).snapshots())
                .map(snapshot -> snapshot.summary().get("total-records"))
                .containsExactly("1", "1", "2");
        assertThat(strayFiles(definition)).isEmpty();
    }

    @Test
    void anOldCommitterThatStillRunsIsShutOut() {
        SinkState created = warehouse.prepare(definition);
        Sink old = open(definition, created, "old");
        old.start();
        epoch(old, 1);
        old.flush().join();
        Semaphore release = new Semaphore(0);
        AtomicBoolean stalled = new AtomicBoolean();
        lake.hook = step -> {
            if (step.equals("before commit") && !stalled.getAndSet(true)) {
                release.acquireUninterruptibly();
            }
        };
        epoch(old, 2);
        CompletableFuture<Void> oldFlush = old.flush();
        await(stalled::get);

        Sink young = open(definition, created, "young");
        epoch(young, 1);
        epoch(young, 2);
        young.start();
        young.flush().join();
        release.release();

        assertThatThrownBy(oldFlush::join).hasMessageContaining("taken over by another writer");
        epoch(young, 3);
        young.flush().join();
        assertThat(committedIds(definition)).containsExactly(1L, 2L, 3L);
    }

    @Test
    void anotherEnginesCommitDuringOursIsKept() throws IOException {
        Sink sink = start(definition);
        epoch(sink, 1);
        sink.flush().join();
        lake.hook = step -> {
            if (step.equals("before commit")) {
                lake.hook = next -> {};
                table(definition).updateSchema().renameColumn("id", "key").commit();
            }
        };
        epoch(sink, 2);
        sink.flush().join();
        assertThat(table(definition).schema().findField("key")).isNotNull();
        assertThat(committedIds(definition)).containsExactly(1L, 2L);
        assertThat(read(sink, 1)).containsExactly("1", "2");
        assertThat(strayFiles(definition)).isEmpty();
    }

    @Test
    void anOutageOnlyDelaysCommits() {
        Sink sink = start(definition);
        lake.hook = step -> {
            throw new IllegalStateException("no route to the lake");
        };
        epoch(sink, 1);
        CompletableFuture<Void> flush = sink.flush();
        await(() -> sink.status().state() == State.RETRYING);
        epoch(sink, 2);
        assertThat(sink.status().lastError()).endsWith("\"public.history\": no route to the lake");
        assertThat(read(sink, 1)).containsExactly("1", "2");
        assertThat(flush).isNotDone();

        lake.hook = step -> {};
        flush.join();
        sink.flush().join();
        assertThat(sink.status().lastError()).isNull();
        assertThat(committedIds(definition)).containsExactly(1L, 2L);
    }

    @Test
    void aTableThatIsNotAsTheSinkLeftItStopsTheSink() {
        SinkState created = warehouse.prepare(definition);
        SinkState rival = warehouse.prepare(definition);
        try (Sink sink = open(definition, created)) {
            sink.start();
            epoch(sink, 5);
            sink.flush().join();
        }
        assertStops(open(definition, rival), "has been written by another sink");
        assertStops(open(definition, created), "is at epoch 5, ahead of this sink's local history");
        Sink diverged = open(definition, created);
        epoch(diverged, 4);
        epoch(diverged, 5);
        assertStops(diverged, "differs from this sink's local history at epoch 5");
        assertThat(committedIds(definition)).containsExactly(5L);
    }

    private void assertStops(Sink sink, String reason) {
        try (sink) {
            sink.start();
            epoch(sink, 9);
            assertThatThrownBy(() -> sink.flush().join()).hasMessageContaining(reason);
            assertThat(sink.status().state()).isEqualTo(State.STOPPED);
        }
    }
}
