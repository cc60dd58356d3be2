package io.frazil.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.iceberg.SinkStatus.State;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class UpsertTest extends UpsertFixture {
    @ParameterizedTest
    @CsvSource({
        "2, merge-on-read, void(v), PARQUET",
        "3, merge-on-read, v, PUFFIN",
        "2, copy-on-write, 'bucket(2,k)',",
    })
    void theTableEqualsItsQueryOverCommitsAndRestarts(String format, String mode, String partitioning, String deletes)
            throws IOException {
        SinkDefinition definition = upsert("format_version", format, "write_mode", mode, "partition_by", partitioning);
        SinkState state = warehouse.prepare(definition);
        for (int run = 0; run < 2; run++) {
            try (Sink sink = open(definition, state)) {
                sink.start();
                for (int commit = 0; commit < 2; commit++) {
                    for (int epoch = 0; epoch < 4; epoch++) {
                        changeAtRandom(sink, 15, 40);
                        publish(sink);
                    }
                    sink.flush().join();
                }
                assertCommitted(definition);
                state = sink.freeze();
            }
        }
        List<DeleteFile> deleteFiles = tasks(table(definition).newScan()).stream()
                .flatMap(task -> task.deletes().stream())
                .toList();
        assertThat(deleteFiles.isEmpty()).isEqualTo(deletes == null);
        assertThat(deleteFiles)
                .allMatch(file -> file.content() == FileContent.POSITION_DELETES
                        && file.format().name().equals(deletes));
        assertThat(strayFiles(definition)).isEmpty();
    }

    @Test
    void aKeyThatIsDeletedAndInsertedInOneEpochHasTheNewRow() {
        SinkDefinition definition = upsert();
        Sink sink = start(definition);
        set(sink, 1, "old");
        commit(sink);
        add(sink, PAIR, 1, "1", "new");
        add(sink, PAIR, -1, "1", "old");
        commit(sink);
        assertThat(committedRows(definition)).containsExactly("1|new");
    }

    @Test
    void changesThatCancelAddNoSnapshot() {
        SinkDefinition definition = upsert();
        Sink sink = start(definition);
        set(sink, 1, "brief");
        publish(sink);
        set(sink, 1, null);
        commit(sink);
        assertThat(table(definition).snapshots()).isEmpty();
        assertThat(sink.status().committed().epoch()).isEqualTo(2);
    }

    @Test
    void aDuplicateKeyHoldsCommitsBackUntilEitherRowGoes() throws IOException {
        SinkDefinition definition = upsert();
        Sink sink = start(definition);
        set(sink, 1, "first");
        commit(sink);
        for (String goes : List.of("second", "first")) {
            add(sink, PAIR, 1, "1", "second");
            publish(sink);
            for (int attempt = 0; attempt < 2; attempt++) {
                assertThatThrownBy(() -> sink.flush().join()).hasMessageContaining("duplicate key (k)=(1)");
            }
            assertThat(sink.status().state()).isEqualTo(State.RETRYING);
            assertThat(committedRows(definition)).containsExactly("1|first");
            add(sink, PAIR, -1, "1", goes);
            commit(sink);
            assertThat(sink.status().lastError()).isNull();
        }
        assertThat(committedRows(definition)).containsExactly("1|second");
        assertThat(strayFiles(definition)).isEmpty();
    }

    @Test
    void anotherEnginesCompactionBeforeOrDuringACommitIsSurvived() throws IOException {
        SinkDefinition definition = upsert();
        Sink sink = start(definition);
        changeAtRandom(sink, 50, 30);
        commit(sink);
        compactAsAnotherEngine(definition);
        changeAtRandom(sink, 10, 30);
        commit(sink);
        assertCommitted(definition);

        lake.hook = step -> {
            if (step.equals("before commit")) {
                lake.hook = next -> {};
                compactAsAnotherEngine(definition);
            }
        };
        changeAtRandom(sink, 10, 30);
        commit(sink);
        assertCommitted(definition);
        assertThat(strayFiles(definition)).isEmpty();
    }

    @Test
    void aRowWithoutAValueThatAnotherEnginesTableRequiresIsSetAside() {
        SinkDefinition definition = upsert("create_table_if_not_exists", "false");
        Schema schema = new Schema(
                List.of(required(1, "k", Types.LongType.get()), optional(2, "v", Types.StringType.get())), Set.of(1));
        warehouse
                .catalog(definition.catalog())
                .create("public", "pairs", schema, PartitionSpec.unpartitioned(), Map.of());
        Sink sink = start(definition);
        add(sink, PAIR, 1, null, "keyless");
        add(sink, PAIR, 1, "1", null);
        commit(sink);
        assertThat(committedRows(definition)).containsExactly("1|null");
        assertThat(rejections).singleElement().asString().contains("column \"k\" is null");
    }

    @ParameterizedTest
    @CsvSource({"2, before commit", "3, after commit"})
    void theRowsOfAnEarlierUpsertSinkAreReplacedInOneCommit(String format, String failingStep) throws IOException {
        SinkDefinition definition = upsert("format_version", format);
        Sink earlier = start(definition);
        for (int commit = 0; commit < 2; commit++) {
            changeAtRandom(earlier, 20, 20);
            commit(earlier);
        }
        earlier.drop();
        model.clear();

        SinkState state = warehouse.prepare(definition);
        try (SteppedSink sink = stepped(definition, state)) {
            set(sink, 1, "new");
            state = sink.endEpoch();
            AtomicInteger commits = new AtomicInteger();
            lake.hook = step -> {
                // The first only takes the table over.
                if (step.equals(failingStep) && commits.incrementAndGet() == 2) {
                    throw new IllegalStateException("the lake went away");
                }
            };
            assertThatThrownBy(sink::commit).hasMessageContaining("the lake went away");
        }
        Sink sink = open(definition, state, "stepped");
        assertThat(read(sink, 2)).containsExactly("1|new");
        sink.start();
        set(sink, 2, "later");
        commit(sink);
        assertCommitted(definition);
        assertThat(table(definition).currentSnapshot().summary()).containsEntry("total-delete-files", "0");
        assertThat(strayFiles(definition)).isEmpty();
    }

    @Test
    void theRowsOfAnAppendOnlySinkAreNotReplaced() {
        Sink sink = start(define("pairs", PAIR));
        set(sink, 1, "kept");
        commit(sink);
        sink.drop();
        assertThatThrownBy(() -> warehouse.prepare(upsert())).hasMessageContaining("already has rows");
    }
}
