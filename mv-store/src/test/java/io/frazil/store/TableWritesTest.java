package io.frazil.store;

import static io.frazil.store.StoreFixture.ALL_COLUMNS;
import static io.frazil.store.StoreFixture.TYPES;
import static io.frazil.store.StoreFixture.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.state.KeySelection;
import io.frazil.core.value.Cell;
import io.frazil.store.StoreFixture.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

        RelationVersion inserted = commit(new Row(2, "theirs"), 1);
        assertThat(deletion.appliesTo(inserted)).isTrue();
        assertThat(insertion.appliesTo(inserted)).isFalse();
        assertThat(deletion.appliesTo(commit(STORED, -1))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRivalIsNoticedInMemoryAndInRocksDb(boolean rivalIsStored) {
        commit(STORED, 1);
        store();
        RelationVersion version = commit(new Row(9, "other"), 1);
        TableWrites deletion = new TableWrites(LAYOUT, version);
        deletion.delete(fixture.one(STORED, 1), 0);
        TableWrites insertion = inserting(version, 2, 1);
        TableWrites apart = inserting(version, 3, 1);

        commit(STORED, -1);
        commit(new Row(2, "theirs"), 1);
        if (rivalIsStored) {
            store();
        }
        RelationVersion later = commit(new Row(8, "other"), 1);

        assertThat(deletion.appliesTo(later)).isFalse();
        assertThat(insertion.appliesTo(later)).isFalse();
        assertThat(apart.appliesTo(later)).isTrue();
    }

    @Test
    void theKeysOfManyTransactionsAreCheckedTogether() {
        RelationVersion version = commit(STORED, 1);
        WrittenKeys taken = new WrittenKeys();
        for (long id : new long[] {50, 10, 40, 20, 30}) {
            TableWrites small = inserting(version, id, 2);
            assertThat(taken.overlaps(small)).isFalse();
            taken.add(small);
        }
        taken.add(inserting(version, 1000, 2000));

        assertThat(LongStream.range(2, 3100).filter(id -> taken.overlaps(inserting(version, id, 1))))
                .hasSize(2010)
                .startsWith(10L, 11L, 20L, 21L, 30L, 31L, 40L, 41L, 50L, 51L, 1000L);
        assertThat(taken.overlaps(inserting(version, 52, 948))).isFalse();
        assertThat(taken.overlaps(inserting(version, 41, 9))).isTrue();

        TableWrites undone = inserting(version, 60, 1);
        TableWrites.Mark mark = undone.mark();
        undone.insert(fixture.one(new Row(10, "undone"), 1), 0, version);
        undone.rollBackTo(mark);
        assertThat(taken.overlaps(undone)).isFalse();
    }

    private void store() {
        table.freeze();
        fixture.checkpoint("");
    }

    private TableWrites inserting(RelationVersion version, long firstId, int count) {
        TableWrites writes = new TableWrites(LAYOUT, version);
        for (long id = firstId; id < firstId + count; id++) {
            writes.insert(fixture.one(new Row(id, "mine"), 1), 0, version);
        }
        return writes;
    }

    @Test
    void spillsAndRollbacksChangeNothingThatIsRead(@TempDir Path scratch) {
        RelationVersion version = commit(STORED, 1);
        for (int seed = 0; seed < 12; seed++) {
            try (TableWrites writes = new TableWrites(LAYOUT, version)) {
                writeRandomly(writes, version, new Random(seed), scratch);
            }
        }
        assertThat(scratch).isEmptyDirectory();
    }

    private void writeRandomly(TableWrites writes, RelationVersion version, Random random, Path scratch) {
        TreeMap<Long, Row> expected = new TreeMap<>(Map.of(STORED.id(), STORED));
        TableWrites.Mark mark = writes.mark();
        TreeMap<Long, Row> marked = new TreeMap<>(expected);
        for (int statement = 0; statement < 40; statement++) {
            TableWrites.Visible visible = writes.beginStatement();
            List<Row> before = List.copyOf(expected.values());
            boolean ascending = random.nextBoolean();
            for (int i = random.nextInt(300); i > 0; i--) {
                long id = ascending && !expected.isEmpty()
                        ? expected.lastKey() + random.nextInt(3)
                        : random.nextInt(2000);
                Row row = new Row(id, "x".repeat(random.nextInt(200)));
                boolean added = writes.insert(fixture.one(row, 1), 0, version);
                assertThat(added).isEqualTo(expected.putIfAbsent(id, row) == null);
                if (!added) {
                    writes.delete(fixture.one(expected.remove(id), 1), 0);
                }
                if (random.nextInt(500) == 0) {
                    writes.spill(scratch);
                }
            }
            assertThat(read(version.scan(ALL_COLUMNS, KeySelection.ALL, fixture.allocator, visible))
                            .keySet())
                    .isEqualTo(Set.copyOf(before));
            KeySelection backwards = new KeySelection(KeySelection.ALL.spans(), true, false);
            assertThat(read(version.scan(ALL_COLUMNS, backwards, fixture.allocator, visible))
                            .keySet())
                    .isEqualTo(Set.copyOf(before));
            if (random.nextInt(5) == 0) {
                writes.rollBackTo(mark);
                expected = new TreeMap<>(marked);
            } else if (random.nextInt(3) == 0) {
                mark = writes.mark();
                marked = new TreeMap<>(expected);
            }
        }
        assertThat(writes.appliesTo(version)).isTrue();
        assertThat(committed(writes)).isEqualTo(Set.copyOf(expected.values()));
    }

    private Set<Row> committed(TableWrites writes) {
        Set<Row> rows = new HashSet<>(Set.of(STORED));
        writes.forEachChunk(1000, chunk -> {
            for (ByteReader in = new ByteReader().reset(chunk); in.hasRemaining(); ) {
                long weight = in.readSignedVarint();
                Cell id = new Cell();
                Cell text = new Cell();
                RowForm.read(in, true, id);
                RowForm.read(in, false, text);
                Row row = new Row(id.getLong(), text.bytes().toString());
                assertThat(weight > 0 ? rows.add(row) : rows.remove(row)).isTrue();
            }
        });
        return rows;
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
