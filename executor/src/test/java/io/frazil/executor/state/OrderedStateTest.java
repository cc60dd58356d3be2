package io.frazil.executor.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.executor.harness.FakeColdState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

final class OrderedStateTest {
    private final FakeColdState cold = new FakeColdState();
    private final MemoryBudget budget = new MemoryBudget(Long.MAX_VALUE);

    private record Entry(long count, String value) {}

    @Property(tries = 120, seed = "1", shrinking = ShrinkingMode.OFF)
    void behavesAsSortedMapsThroughFreezesEvictionsAndRestarts(@ForAll long seed) {
        new Simulation(new Random(seed)).run();
    }

    @Test
    void freshStateNeverReadsAndWritesOnlyWhatChanged() {
        OrderedState state = filled(1000);
        state.writeChanges();
        OrderedCursor cursor = state.newCursor();
        cursor.add(key(5), 1);
        cursor.add(key(6), -1);
        cursor.add(key(5000), 1);
        cursor.add(key(5000), -1);
        state.writeChanges();

        assertThat(cursor.open(key(9)).first()).isFalse();
        assertThat(cold.reads()).isZero();
        assertThat(cold.writes()).isEqualTo(1002);
    }

    @Test
    void largePartitionIsNotLoadedToChangeOneEntryOrFindItsEnds() {
        OrderedState state = filled(20_000);
        state.evict();
        OrderedCursor cursor = state.newCursor();

        assertThat(cursor.add(key(777), 1)).isEqualTo(2);
        assertThat(cursor.first() && cursor.last() && cursor.higher(key(10_000)))
                .isTrue();
        assertThat(cursor.key().readInt()).isEqualTo(10_001);
        assertThat(cold.reads()).isLessThan(120);
    }

    @Test
    void deletedEntriesAreNotWalkedOverAgain() {
        OrderedState state = filled(5000);
        state.evict();
        OrderedCursor cursor = state.newCursor();
        while (cursor.first()) {
            cursor.remove();
        }
        assertThat(cold.reads()).isLessThan(6000);
    }

    @Test
    void queueIsNotReadFromItsStartAfterAnEviction() {
        OrderedState state = filled(100);
        state.evict();
        OrderedCursor cursor = state.newCursor();
        cursor.first();
        cursor.remove();
        cursor.first();
        state.evict();
        long reads = cold.reads();

        assertThat(cursor.first()).isTrue();
        assertThat(cursor.key().readInt()).isEqualTo(1);
        assertThat(cold.reads()).isEqualTo(reads);
    }

    @Test
    void rangeThatWasReadIsNotReadAgain() {
        OrderedState state = filled(500);
        state.evict();
        OrderedCursor cursor = state.newCursor();
        assertThat(countEntries(cursor)).isEqualTo(500);
        long reads = cold.reads();

        cursor.add(key(1000), 1);
        assertThat(countEntries(cursor)).isEqualTo(501);
        assertThat(cold.reads()).isEqualTo(reads);
    }

    @Test
    void restartedStateThatFitsStopsReading() {
        filled(2000).writeChanges();
        OrderedState state = new OrderedState(cold, KeyGroups.ALL, budget);
        OrderedCursor cursor = state.newCursor();
        for (int i = 0; i < 20_000; i++) {
            cursor.open(key(-i - 1)).add(key(i), 1);
            state.relieve();
        }
        assertThat(countEntries(cursor.open(new Bytes()))).isEqualTo(2000);
        assertThat(cold.reads()).isLessThan(3000);
    }

    @Test
    void spaceOfRemovedEntriesAndPartitionsIsUsedAgain() {
        OrderedState state = new OrderedState(cold, KeyGroups.ALL, budget);
        OrderedCursor cursor = state.newCursor();
        for (int i = 0; i < 50_000; i++) {
            cursor.open(key(i)).add(key(i), new Bytes().append(new byte[i % 7 == 0 ? 10_000 : 100]), 1);
            if (i >= 10) {
                cursor.open(key(i - 10)).add(key(i - 10), -1);
            }
        }
        assertThat(state.memoryBytes()).isLessThan(50_000);
    }

    private OrderedState filled(int entries) {
        OrderedState state = new OrderedState(cold, KeyGroups.ALL, budget);
        OrderedCursor cursor = state.newCursor();
        for (int i = 0; i < entries; i++) {
            cursor.add(key(i), 1);
        }
        return state;
    }

    private static int countEntries(OrderedCursor cursor) {
        int entries = 0;
        for (boolean found = cursor.first(); found; found = cursor.next()) {
            entries++;
        }
        return entries;
    }

    private static Bytes key(int number) {
        return new Bytes().appendInt(number);
    }

    /** Two cursors that act at random, each beside its position in a model. */
    private static final class Simulation {
        private final Random random;
        private final FakeColdState cold = new FakeColdState();
        private final Map<Integer, NavigableMap<String, Entry>> model = new HashMap<>();
        private final List<Walker> walkers = new ArrayList<>();
        private final int partitions;
        private final int keys;
        private OrderedState state;

        Simulation(Random random) {
            this.random = random;
            partitions = 1 + random.nextInt(4);
            keys = 2 << random.nextInt(9);
        }

        void run() {
            restart();
            int calm = 20 << random.nextInt(6);
            for (int step = 0; step < 2500; step++) {
                switch (random.nextInt(calm)) {
                    case 0 -> state.writeChanges();
                    case 1, 2 -> state.evict();
                    case 3 -> restart();
                    case 4, 5, 6 -> state.relieve();
                    default -> walkers.get(random.nextInt(2)).act();
                }
            }
            restart();
            assertThat(cold.keys())
                    .hasSize(model.values().stream().mapToInt(Map::size).sum());
        }

        private void restart() {
            if (state != null) {
                state.writeChanges();
            }
            state = new OrderedState(cold, KeyGroups.ALL, new MemoryBudget(Long.MAX_VALUE));
            walkers.clear();
            walkers.add(new Walker());
            walkers.add(new Walker());
        }

        /** Of several lengths, some sharing more than eight bytes and some a prefix of others. */
        private String randomKey() {
            int number = random.nextInt(keys);
            return number == 0
                    ? ""
                    : (number % 3 == 0 ? "long shared start " : "") + number / 2 + "\0".repeat(number % 2);
        }

        private final class Walker {
            private final OrderedCursor cursor = state.newCursor();
            private NavigableMap<String, Entry> entries;
            private String position;

            Walker() {
                open();
            }

            void act() {
                String key = randomKey();
                Bytes bytes = Bytes.ofUtf8(key);
                switch (random.nextInt(20)) {
                    case 0 -> open();
                    case 1 -> moved(cursor.first(), entries.ceilingKey(""));
                    case 2 -> moved(cursor.last(), entries.floorKey("~"));
                    case 3 -> moved(cursor.find(bytes), entries.containsKey(key) ? key : null);
                    case 4 -> moved(cursor.ceiling(bytes), entries.ceilingKey(key));
                    case 5 -> moved(cursor.higher(bytes), entries.higherKey(key));
                    case 6 -> moved(cursor.floor(bytes), entries.floorKey(key));
                    case 7 -> moved(cursor.lower(bytes), entries.lowerKey(key));
                    case 8, 9, 10 -> walk(random.nextBoolean());
                    case 11, 12 -> changeCurrent();
                    case 13 -> put(key);
                    case 14 -> copy(walkers.get(random.nextInt(2)));
                    default -> add(key, random.nextInt(3) == 0 ? -1 : 1);
                }
            }

            private void open() {
                int partition = random.nextInt(partitions);
                cursor.open(key(-partition));
                entries = model.computeIfAbsent(partition, key -> new TreeMap<>());
                position = null;
            }

            private void copy(Walker other) {
                cursor.copy(other.cursor);
                entries = other.entries;
                position = other.position;
            }

            private void walk(boolean forward) {
                boolean removing = random.nextInt(30) == 0;
                for (int steps = random.nextInt(random.nextInt(10) == 0 ? 80 : 4);
                        steps > 0 && position != null;
                        steps--) {
                    if (removing && entries.remove(position) != null) {
                        cursor.remove();
                    }
                    moved(
                            forward ? cursor.next() : cursor.previous(),
                            forward ? entries.higherKey(position) : entries.lowerKey(position));
                }
            }

            private void add(String key, long weight) {
                String value = randomValue();
                Entry old = entries.getOrDefault(key, new Entry(0, value));
                assertThat(cursor.add(Bytes.ofUtf8(key), Bytes.ofUtf8(value), weight))
                        .isEqualTo(old.count() + weight);
                store(key, old.count() + weight, old.value());
            }

            private void put(String key) {
                String value = randomValue();
                cursor.put(Bytes.ofUtf8(key), Bytes.ofUtf8(value));
                store(key, 1, value);
            }

            private void changeCurrent() {
                if (position != null && entries.containsKey(position)) {
                    String value = randomValue();
                    long count = random.nextInt(3);
                    cursor.setValue(Bytes.ofUtf8(value));
                    cursor.setCount(count);
                    store(position, count, value);
                }
            }

            private void store(String key, long count, String value) {
                entries.compute(key, (same, old) -> count == 0 ? null : new Entry(count, value));
                position = key;
            }

            private void moved(boolean found, String expected) {
                position = expected;
                assertThat(found ? text(cursor.key()) : null).isEqualTo(expected);
                if (found) {
                    assertThat(new Entry(cursor.count(), text(cursor.value()))).isEqualTo(entries.get(expected));
                }
            }

            private String randomValue() {
                return Character.toString('a' + random.nextInt(26))
                        .repeat(random.nextInt(random.nextInt(50) == 0 ? 12_000 : 12));
            }

            private String text(ByteReader reader) {
                return new Bytes()
                        .set(reader.array(), reader.position(), reader.remaining())
                        .toString();
            }
        }
    }
}
