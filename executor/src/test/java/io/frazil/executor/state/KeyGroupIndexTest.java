package io.frazil.executor.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.executor.harness.FakeColdState;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class KeyGroupIndexTest {
    @Property(tries = 40, seed = "1")
    void eachWorkerTakesTheEntriesOfItsKeyGroupsInOrderWhoeverPutThem(@ForAll long seed) {
        Random random = new Random(seed);
        FakeColdState cold = new FakeColdState();
        TreeMap<Integer, Byte> keyGroupByTime = new TreeMap<>();
        for (int start = 0; start < 12; start++) {
            int workers = 1 + random.nextInt(7);
            KeyGroups owned = new KeyGroups(random.nextInt(workers), workers);
            try (StateSet states = new StateSet(new MemoryBudget(random.nextBoolean() ? 0 : Long.MAX_VALUE))) {
                KeyGroupIndex index =
                        states.factory(() -> cold, owned).newOrdered().asIndex();
                for (int step = 0; step < 100; step++) {
                    int time = random.nextInt(100_000);
                    byte keyGroup = (byte) random.nextInt(owned.first(), owned.end());
                    if (random.nextInt(3) == 0) {
                        takeFirst(index, owned, keyGroupByTime);
                    } else if (keyGroupByTime.putIfAbsent(time, keyGroup) == null) {
                        index.put(keyGroup, new Bytes().appendInt(time), new Bytes().appendVarint(time));
                    }
                    states.relieve();
                }
                states.freeze();
            }
        }
    }

    @Property(tries = 7, seed = "1")
    void everyKeyGroupHasOneOwner(@ForAll long seed) {
        int workers = 1 + new Random(seed).nextInt(KeyGroups.COUNT);
        int next = 0;
        for (int worker = 0; worker < workers; worker++) {
            KeyGroups owned = new KeyGroups(worker, workers);
            assertThat(owned.first()).isEqualTo(next).isLessThan(owned.end());
            for (; next < owned.end(); next++) {
                assertThat(owned.contain((byte) next)).isTrue();
            }
        }
        assertThat(next).isEqualTo(KeyGroups.COUNT);
    }

    private static void takeFirst(KeyGroupIndex index, KeyGroups owned, Map<Integer, Byte> keyGroupByTime) {
        Integer first = keyGroupByTime.entrySet().stream()
                .filter(entry -> owned.contain(entry.getValue()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
        assertThat(index.firstKey().toArray())
                .isEqualTo(
                        first == null
                                ? new byte[0]
                                : new Bytes().appendInt(first).toArray());
        if (first != null) {
            assertThat(index.firstValue().readVarint()).isEqualTo((long) first);
            index.removeFirst();
            keyGroupByTime.remove(first);
        }
    }
}
