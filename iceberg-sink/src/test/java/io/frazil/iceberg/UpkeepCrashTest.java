package io.frazil.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * From one saved state, a sink commits an update and a deletion, expires snapshots and compacts. Each time it fails one
 * step later, and is then recovered.
 */
@Tag("full")
final class UpkeepCrashTest extends UpsertFixture {
    /** A folder is synced after each file that is written or deleted. */
    private static final Set<String> STEPS = Set.of("after syncFolder", "before commit", "after commit");

    /** How a step goes wrong. */
    enum Fault {
        CRASH,
        LOST_REPLY,
        /** The catalog says that a commit failed, although it landed. */
        FALSE_REFUSAL
    }

    @ParameterizedTest
    @CsvSource({"CRASH, 2, merge-on-read, 30", "LOST_REPLY, 3, merge-on-read, 4", "FALSE_REFUSAL, 2, copy-on-write, 4"})
    void nothingIsLostDoubledOrLeftBehind(Fault fault, String format, String mode, int leastSteps, @TempDir Path saved)
            throws IOException {
        SinkDefinition definition =
                upsert(COMPACTION, "true", MAX_AGE, "0", "format_version", format, "write_mode", mode);
        SinkState checkpoint = prepare(definition);
        Map<Long, String> expected = Map.copyOf(model);
        copy(home, saved);
        int step = 0;
        for (boolean failed = true; failed; step++) {
            plainStorage.delete(home);
            copy(saved, home);
            model.clear();
            model.putAll(expected);
            failed = runFailing(fault, step, definition, checkpoint);

            try (SteppedSink recovered = stepped(definition, checkpoint)) {
                recovered.commit();
                assertCommitted(definition);
                set(recovered, 3, "after");
                recovered.endAndCommit();
            }
            assertCommitted(definition);
            assertThat(strayFiles(definition)).as("after step " + step).isEmpty();
        }
        assertThat(step).isGreaterThan(leastSteps);
    }

    private SinkState prepare(SinkDefinition definition) {
        try (SteppedSink sink = stepped(definition, warehouse.prepare(definition))) {
            table(definition)
                    .updateProperties()
                    .set(TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "1")
                    .commit();
            commitEightFiles(sink);
            set(sink, 0, "second");
            set(sink, 1, null);
            return sink.endEpoch();
        }
    }

    /** Returns whether there were that many steps. */
    private boolean runFailing(Fault fault, int failingStep, SinkDefinition definition, SinkState checkpoint) {
        AtomicInteger stepsLeft = new AtomicInteger(failingStep);
        lake.hook = step -> {
            boolean counts = fault == Fault.CRASH ? STEPS.contains(step) : step.equals("after commit");
            boolean fails = counts && stepsLeft.getAndDecrement() == 0;
            if (fails || (fault == Fault.CRASH && stepsLeft.get() < 0)) {
                throw fault == Fault.FALSE_REFUSAL
                        ? new CommitFailedException("untrue")
                        : new CommitStateUnknownException(new IOException("no reply"));
            }
        };
        try (SteppedSink doomed = stepped(definition, checkpoint)) {
            doomed.commit();
            doomed.keepUp();
            assertThat(stepsLeft.get() < 0 || operations(definition).contains("replace"))
                    .isTrue();
        } catch (RuntimeException e) {
            assertThat(stepsLeft.get()).as(e.toString()).isNegative();
        }
        lake.hook = step -> {};
        return stepsLeft.get() < 0;
    }

    private static void copy(Path from, Path to) throws IOException {
        for (Path file : filesUnder(from)) {
            Path target = to.resolve(from.relativize(file));
            Files.createDirectories(target.getParent());
            Files.copy(file, target);
        }
    }
}
