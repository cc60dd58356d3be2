package io.frazil.executor.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.executor.harness.FakeColdState;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

final class MapStateTest {
    private final FakeColdState cold = new FakeColdState();
    private final ByteSlots values = new ByteSlots();

    @Property(tries = 60, seed = "2", shrinking = ShrinkingMode.OFF)
    void behavesAsAMapThroughFreezesEvictionsAndRestarts(@ForAll long seed) {
        Random random = new Random(seed);
        FakeColdState stored = new FakeColdState();
        Map<String, String> model = new TreeMap<>();
        MapState state = null;
        int keys = 2 << random.nextInt(9);
        int calm = 20 << random.nextInt(6);
        for (int step = 0; step < 2000; step++) {
            int event = random.nextInt(calm);
            if (state != null && event < 2) {
                state.writeChanges();
                assertThat(stored.keys()).hasSize(model.size());
            }
            if (state == null || event == 0) {
                values.clear();
                state = new MapState(stored, new MemoryBudget(Long.MAX_VALUE), values);
            } else if (event == 2) {
                state.evict();
            } else if (event < 6) {
                state.relieve();
            }
            int number = random.nextInt(keys);
            checkAndChange(state, model, number == 0 ? "" : "key " + number, random);
        }
    }

    private void checkAndChange(MapState state, Map<String, String> model, String key, Random random) {
        int entry = state.find(Bytes.ofUtf8(key));
        assertThat(entry == MapState.NONE ? null : valueOf(entry)).isEqualTo(model.get(key));
        if (random.nextBoolean()) {
            entry = state.findOrAdd(Bytes.ofUtf8(key));
            String value = valueOf(entry) + random.nextInt(10);
            values.set(entry, Bytes.ofUtf8(value));
            state.markChanged(entry);
            model.merge(key, value.substring(value.length() - 1), String::concat);
        } else if (entry != MapState.NONE && random.nextBoolean()) {
            state.remove(entry);
            model.remove(key);
        }
    }

    @Test
    void coldKeysStartWithAKeyGroupThatNeverChanges() {
        MapState state = new MapState(cold, new MemoryBudget(Long.MAX_VALUE), values);
        state.findOrAdd(Bytes.ofUtf8("a"));
        state.findOrAdd(Bytes.ofUtf8("longer than a word"));
        state.writeChanges();

        assertThat(cold.keys())
                .map(key -> HexFormat.of().formatHex(key, 0, 2))
                .containsExactlyInAnyOrder("6c61", "046c");
    }

    @Test
    void keysSpreadOverAllKeyGroups() {
        MapState state = new MapState(cold, new MemoryBudget(Long.MAX_VALUE), values);
        fill(state, 5000);
        state.writeChanges();

        assertThat(cold.keys().stream().map(key -> key[0]).distinct()).hasSize(256);
        assertThat(cold.reads()).isZero();
    }

    @Test
    void restartedStateThatFitsStopsReading() {
        MapState first = new MapState(cold, new MemoryBudget(Long.MAX_VALUE), values);
        fill(first, 2000);
        first.writeChanges();
        fill(new MapState(cold, new MemoryBudget(Long.MAX_VALUE), new ByteSlots()), 20_000);

        assertThat(cold.reads()).isLessThan(3000);
    }

    @Test
    void staysWithinItsBudget() {
        MemoryBudget budget = new MemoryBudget(100_000);
        MapState state = new MapState(cold, budget, values);
        fill(state, 20_000);

        assertThat(budget.used()).isEqualTo(state.memoryBytes()).isLessThanOrEqualTo(100_000);
        assertThat(cold.writes()).isPositive();
        state.close();
        assertThat(budget.used()).isZero();
    }

    @Test
    void smallStateKeepsItsEntriesWhileOthersHoldTheBudget() {
        MemoryBudget budget = new MemoryBudget(100_000_000);
        budget.add(500_000_000);
        fill(new MapState(cold, budget, values), 2000);

        assertThat(cold.writes()).isZero();
    }

    private String valueOf(int entry) {
        Bytes value = new Bytes();
        values.save(entry, value);
        return value.toString();
    }

    private static void fill(MapState state, int entries) {
        for (int i = 0; i < entries; i++) {
            state.findOrAdd(new Bytes().appendLong(i));
            state.relieve();
        }
    }
}
