package io.frazil.executor.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

final class RadixSortTest {
    private final RadixSort sort = new RadixSort();

    @Property(tries = 100, seed = "9", shrinking = ShrinkingMode.OFF)
    void sortsNumberedValuesOfAnySpread(@ForAll long seed) {
        Random random = new Random(seed);
        int narrowing = 16 + random.nextInt(48);
        long[] values = new long[random.nextInt(3000)];
        Arrays.setAll(values, number -> ((random.nextLong() >> narrowing) << 16) | number);
        long[] expected = Arrays.stream(values).sorted().toArray();

        sort.sort(values, values.length, 16);

        assertThat(values).isEqualTo(expected);
    }
}
