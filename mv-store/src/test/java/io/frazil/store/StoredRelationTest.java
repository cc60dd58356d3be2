package io.frazil.store;

import static io.frazil.store.StoreFixture.ALL_COLUMNS;
import static io.frazil.store.StoreFixture.TYPES;
import static io.frazil.store.StoreFixture.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.KeyForm;
import io.frazil.core.state.KeySelection;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.store.StoreFixture.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StoredRelationTest {
    private static final RelationLayout KEYED = RelationLayout.keyed(TYPES, List.of(0));

    @TempDir
    Path folder;

    private record Change(Row row, long weight) {}

    @ParameterizedTest
    @EnumSource
    void snapshotsAndCheckpointsEqualAModel(RelationLayout.Kind kind) throws IOException {
        RelationLayout layout =
                new RelationLayout(kind, TYPES, kind == RelationLayout.Kind.KEYED ? List.of(0) : List.of(), List.of());
        Random random = new Random(kind.name().hashCode());
        try (StoreFixture fixture = new StoreFixture(folder)) {
            StoredRelation relation = fixture.store.relation(1, 0, layout);
            Map<Row, Long> model = new HashMap<>();
            Map<Row, Long> checkpointed = Map.of();
            for (int epoch = 0; epoch < 120; epoch++) {
                Map<Row, Long> before = Map.copyOf(model);
                try (StoreSnapshot earlier = fixture.store.snapshot(List.of(relation))) {
                    for (Change change : changes(kind, model, random)) {
                        relation.accept(fixture.one(change.row(), change.weight()));
                    }
                    relation.endEpoch();
                    if (random.nextInt(8) == 0) {
                        relation.freeze();
                        fixture.checkpoint("epoch " + epoch);
                        checkpointed = Map.copyOf(model);
                    }
                    assertThat(read(earlier.of(relation).scan(ALL_COLUMNS, KeySelection.ALL, fixture.allocator)))
                            .isEqualTo(before);
                }
                if (random.nextInt(25) == 0) {
                    relation.close();
                    fixture.reopen();
                    fixture.store.dropAllBut(Set.of(1L));
                    relation = fixture.store.relation(1, 0, layout);
                    model = new HashMap<>(checkpointed);
                }
                try (StoreSnapshot now = fixture.store.snapshot(List.of(relation))) {
                    assertThat(read(now.of(relation).scan(ALL_COLUMNS, KeySelection.ALL, fixture.allocator)))
                            .isEqualTo(model);
                    if (kind == RelationLayout.Kind.KEYED) {
                        long id = random.nextInt(300);
                        Map<Row, Long> wanted = new HashMap<>(model);
                        wanted.keySet().removeIf(row -> row.id() != id);
                        Bytes form = new Bytes();
                        KeyForm.ascending(SqlType.INT4).write(new Cell().setLong(id), form);
                        KeySelection key = KeySelection.ofKey(form.toArray());
                        assertThat(read(now.of(relation).scan(ALL_COLUMNS, key, fixture.allocator)))
                                .isEqualTo(wanted);
                    }
                }
            }
            relation.close();
            fixture.reopen();
            assertThat(fixture.budget.used()).isZero();
        }
    }

    /** Changes the model, and returns the changes shuffled. Some epochs are larger than the budget. */
    private static List<Change> changes(RelationLayout.Kind kind, Map<Row, Long> model, Random random) {
        List<Change> changes = new ArrayList<>();
        for (int i = random.nextInt(random.nextInt(10) == 0 ? 400 : 8); i > 0; i--) {
            Row row = new Row(random.nextInt(300), "x".repeat(random.nextInt(3) * 100));
            for (Row old : List.copyOf(model.keySet())) {
                boolean replaced = kind == RelationLayout.Kind.KEYED
                        || (kind == RelationLayout.Kind.COUNTED && random.nextBoolean());
                if (old.id() == row.id() && replaced) {
                    changes.add(new Change(old, -model.remove(old)));
                }
            }
            if (random.nextInt(4) > 0) {
                long weight = kind == RelationLayout.Kind.KEYED ? 1 : 1 + random.nextInt(3);
                changes.add(new Change(row, weight));
                model.merge(row, weight, Long::sum);
            }
        }
        Collections.shuffle(changes, random);
        return changes;
    }

    @Test
    void twoRowsWithOneKeyAreAFaultAndNotALostRow() throws IOException {
        try (StoreFixture fixture = new StoreFixture(folder);
                StoredRelation relation = fixture.store.relation(1, 0, KEYED)) {
            relation.accept(fixture.one(new Row(1, "a"), 1));
            relation.accept(fixture.one(new Row(1, "b"), 1));
            assertThatThrownBy(relation::endEpoch).hasMessageContaining("same key");
        }
    }

    @Test
    void recoveryDropsOwnersThatTheManifestDoesNotKnow() throws IOException {
        try (StoreFixture fixture = new StoreFixture(folder)) {
            assertThat(fixture.store.manifest()).isEmpty();
            for (long owner = 1; owner <= 3; owner++) {
                StoredRelation relation = fixture.store.relation(owner, 0, KEYED);
                relation.accept(fixture.one(new Row(owner, "a"), 1));
                relation.endEpoch();
                relation.freeze();
            }
            fixture.checkpoint("first");
            fixture.reopen();
            fixture.store.dropAllBut(Set.of(2L));
            fixture.checkpoint("second");
            fixture.reopen();

            assertThat(fixture.store.manifest().orElseThrow()).asString().isEqualTo("second");
            assertThat(fixture.store.state(1, 0).isKnownEmpty()).isTrue();
            assertThat(fixture.store.state(2, 0).isKnownEmpty()).isFalse();
            assertThat(fixture.store.state(3, 0).isKnownEmpty()).isTrue();
        }
    }
}
