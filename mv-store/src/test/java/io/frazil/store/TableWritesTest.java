package io.frazil.store;

import static io.frazil.store.StoreFixture.ALL_COLUMNS;
import static io.frazil.store.StoreFixture.TYPES;
import static io.frazil.store.StoreFixture.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.state.KeySelection;
import io.frazil.store.StoreFixture.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableWritesTest {
    private static final RelationLayout LAYOUT = RelationLayout.keyed(TYPES, List.of(0));
    private static final Row STORED = new Row(1, "stored");

    private final List<StoreSnapshot> snapshots = new ArrayList<>();
    private StoreFixture fixture;
    private StoredRelation table;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        fixture = new StoreFixture(folder);
        table = fixture.store.relation(1, 0, LAYOUT);
    }

    @AfterEach
    void close() {
        snapshots.forEach(StoreSnapshot::close);
        fixture.close();
    }

    private RelationVersion commit(Row row, long weight) {
        table.accept(fixture.one(row, weight));
        table.endEpoch();
        snapshots.add(fixture.store.snapshot(List.of(table)));
        return snapshots.get(snapshots.size() - 1).of(table);
    }

    @Test
    void aStatementReadsEarlierStatementsButNotItself() {
        RelationVersion version = commit(STORED, 1);
        TableWrites writes = new TableWrites(LAYOUT, version);
        writes.beginStatement();
        writes.delete(fixture.one(STORED, 1), 0);
        assertThat(writes.insert(fixture.one(new Row(2, "first"), 1), 0, version))
                .isTrue();

        TableWrites.Visible visible = writes.beginStatement();
        assertThat(writes.insert(fixture.one(new Row(2, "taken"), 1), 0, version))
                .isFalse();
        assertThat(writes.insert(fixture.one(new Row(1, "second"), 1), 0, version))
                .isTrue();

        assertThat(read(version.scan(ALL_COLUMNS, KeySelection.ALL, fixture.allocator, visible)))
                .containsOnlyKeys(new Row(2, "first"));
    }

    @Test
    void writesApplyOnlyWhileTheirKeysAreUnchanged() {
        RelationVersion version = commit(STORED, 1);
        TableWrites deletion = new TableWrites(LAYOUT, version);
        deletion.delete(fixture.one(STORED, 1), 0);
        TableWrites insertion = new TableWrites(LAYOUT, version);
        insertion.insert(fixture.one(new Row(2, "mine"), 1), 0, version);
        assertThat(deletion.overlaps(insertion)).isFalse();

        RelationVersion inserted = commit(new Row(2, "theirs"), 1);
        assertThat(deletion.appliesTo(inserted)).isTrue();
        assertThat(insertion.appliesTo(inserted)).isFalse();
        assertThat(deletion.appliesTo(commit(STORED, -1))).isFalse();
    }

    @Test
    void writesThatCancelGiveNoChanges() {
        RelationVersion version = commit(STORED, 1);
        TableWrites writes = new TableWrites(LAYOUT, version);
        writes.delete(fixture.one(STORED, 1), 0);
        writes.insert(fixture.one(STORED, 1), 0, version);
        writes.insert(fixture.one(new Row(2, "brief"), 1), 0, version);
        writes.delete(fixture.one(new Row(2, "brief"), 1), 0);

        List<Integer> chunks = new ArrayList<>();
        writes.forEachChunk(100, chunk -> chunks.add(chunk.length()));
        assertThat(chunks).isEmpty();
    }
}
