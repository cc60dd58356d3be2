package io.frazil.executor.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.memory.MemoryBudget;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class EvictedKeysTest {
    private final MemoryBudget budget = new MemoryBudget(4 << 20);
    private final EvictedKeys keys = new EvictedKeys(budget);
    private final Random random = new Random(1);

    @Test
    void everyEvictedKeyIsFoundAndFewOthers() {
        assertThat(keys.mayContain(1)).as("before it has started").isTrue();
        keys.restart();
        int[] evicted = random.ints(20_000).toArray();
        for (int first = 0; first < evicted.length; first += 1000) {
            keys.expect(1000);
            Arrays.stream(evicted, first, first + 1000).forEach(keys::add);
        }

        assertThat(Arrays.stream(evicted).allMatch(keys::mayContain)).isTrue();
        assertThat(random.ints(10_000).filter(keys::mayContain).count()).isLessThan(300);
        assertThat(budget.used()).isBetween(40_000L, 80_000L);
    }

    @Test
    void pastItsShareOfTheBudgetItFreesItsMemoryAndRulesNothingOut() {
        keys.restart();
        keys.expect(1000);
        keys.expect(1_000_000);
        keys.add(1);

        assertThat(budget.used()).isZero();
        assertThat(keys.mayContain(2)).isTrue();
    }
}
