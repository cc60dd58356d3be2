package io.frazil.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.DivisibleCursor;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.iceberg.scan.ScanResources;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.util.JsonUtil;
import org.junit.jupiter.api.Test;

class HistoryTest extends SinkFixture {
    @Test
    void aTailWithMoreKeysThanMemoryHoldsIsLaidOverHistoryInShares() {
        Sink sink = start(define("t", ID, "type", "upsert", "primary_key", "id"));
        LongStream.range(0, 3000).forEach(id -> add(sink, ID, 1, Long.toString(id)));
        publish(sink, 1);
        sink.flush().join();
        LongStream.range(0, 3000).filter(id -> id % 3 != 0).forEach(id -> add(sink, ID, -1, Long.toString(id)));
        add(sink, ID, 1, "3000");
        publish(sink, 2);

        MemoryBudget budget = new MemoryBudget(160_000);
        List<Long> ids = new ArrayList<>();
        try (SinkView view = sink.view();
                BatchCursor rows = view.scan(new int[] {0}, new ScanResources(allocator, budget, () -> {}))) {
            assertThat(((DivisibleCursor) rows).divisibleRows()).isZero();
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                assertThat(budget.used()).isLessThan(30_000);
                for (int row = 0; row < batch.size(); row++) {
                    ids.add(batch.column(0).getLong(row));
                }
            }
        }
        assertThat(ids.stream().sorted())
                .containsExactlyElementsOf(
                        LongStream.rangeClosed(0, 1000).map(i -> 3 * i).boxed().toList());
        assertThat(budget.used()).isZero();
    }

    @Test
    void aRollbackWhoseReplyIsLostIsFoundOut() {
        SinkDefinition definition = define("t", ID);
        Sink sink = start(definition);
        epoch(sink, 1);
        sink.flush().join();
        long first = table(definition).currentSnapshot().snapshotId();
        epoch(sink, 2);
        sink.flush().join();
        sink.setPaused(true);
        epoch(sink, 3);

        lake.hook = step -> {
            if (step.equals("after commit")
                    && table(definition).currentSnapshot().snapshotId() == first) {
                lake.hook = later -> {};
                throw new IllegalStateException("the reply was lost");
            }
        };
        assertThatThrownBy(() -> sink.rollBack(first).join()).hasMessageContaining("the reply was lost");

        assertThat(read(sink, 1)).containsExactly("1", "3");
        sink.setPaused(false);
        sink.flush().join();
        assertThat(committedIds(definition)).containsExactly(1L, 3L);
    }

    @Test
    void aSnapshotWithoutASummaryIsCountedByReadingIt() {
        SinkDefinition definition = define("t", ID);
        Sink sink = start(definition);
        epoch(sink, 1);
        sink.flush().join();
        TableOperations table = ((BaseTable) table(definition)).operations();
        TableMetadata base = table.current();
        JsonNode json = JsonUtil.parse(TableMetadataParser.toJson(base), node -> node);
        json.get("snapshots").forEach(snapshot -> ((ObjectNode) snapshot).remove("summary"));
        table.commit(base, TableMetadataParser.fromJson(json.toString()));

        epoch(sink, 2);
        sink.flush().join();
        epoch(sink, 3);

        assertThat(committedIds(definition)).containsExactly(1L, 2L);
        assertThat(read(sink, 0)).hasSize(3);
    }
}
