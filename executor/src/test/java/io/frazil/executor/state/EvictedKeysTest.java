package io.frazil.executor.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.memory.MemoryBudget;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class EvictedKeysTest {
    private final MemoryBudget budget = new MemoryBudget(2 << 20);
    private final EvictedKeys keys = new EvictedKeys(budget);

    @Test
    void everyEvictedKeyIsFoundAndFewOthers() {
        assertThat(mayContain(1)).as("before it has started").isTrue();
        evictEvenKeys(10_000);

        assertThat(shareFound(10_000, 0)).isEqualTo(1);
        assertThat(shareFound(10_000, 1)).isLessThan(0.03);
        assertThat(budget.used()).isBetween(20_000L, 40_000L);
    }

    @Test
    void atItsShareOfTheBudgetItStillRulesMostOthersOut() {
        evictEvenKeys(50_000);

        assertThat(shareFound(50_000, 0)).isEqualTo(1);
        assertThat(shareFound(50_000, 1)).isLessThan(0.25);
        assertThat(budget.used()).isLessThanOrEqualTo(budget.limit() / 32);
    }

    @Test
    void farPastItsShareItFreesItsMemoryAndRulesOutOnlyGreaterKeys() {
        evictEvenKeys(100_000);

        assertThat(budget.used()).isZero();
        assertThat(shareFound(99_999, 1)).isEqualTo(1);
        assertThat(mayContain(199_998)).isTrue();
        assertThat(mayContain(199_999)).isFalse();
    }

    @Test
    void aLongKeyIsNotBeyondItself() {
        Bytes key = Bytes.ofUtf8("k".repeat(500));
        KeyTable table = new KeyTable();
        table.add(key.array(), 0, key.length(), KeyHash.of(key));
        keys.restart();
        keys.addAll(table);

        assertThat(keys.mayContain(key.array(), 0, key.length(), KeyHash.of(key)))
                .isTrue();
    }

    private void evictEvenKeys(int count) {
        keys.restart();
        for (int first = 0; first < count; first += 1000) {
            KeyTable table = new KeyTable();
            for (int number = first; number < first + 1000; number++) {
                Bytes key = new Bytes().appendInt(2 * number);
                table.add(key.array(), 0, key.length(), KeyHash.of(key));
            }
            keys.addAll(table);
        }
    }

    private double shareFound(int count, int parity) {
        return IntStream.range(0, count)
                        .filter(number -> mayContain(2 * number + parity))
                        .count()
                / (double) count;
    }

    private boolean mayContain(int number) {
        Bytes key = new Bytes().appendInt(number);
        return keys.mayContain(key.array(), 0, key.length(), KeyHash.of(key));
    }
}
