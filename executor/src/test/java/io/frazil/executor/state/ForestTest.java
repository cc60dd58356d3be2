package io.frazil.executor.state;

import static io.frazil.executor.state.Forest.AFTER;
import static io.frazil.executor.state.Forest.BEFORE;
import static io.frazil.executor.state.Forest.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

final class ForestTest {
    private static final int KEYS = 40_000;

    @Property(tries = 6, seed = "19", shrinking = ShrinkingMode.OFF)
    void treesOfSeveralLevelsStayInOrderAsTheyGrowAndShrink(@ForAll long seed) {
        Random random = new Random(seed);
        Forest forest = new Forest();
        TreeMap<Integer, Integer> model = new TreeMap<>();
        // Each round adds, or else removes, nearly all of a range of keys, in a random direction or order.
        for (int round = 0; round < 6; round++) {
            int start = random.nextInt(KEYS);
            int stride = List.of(1, KEYS - 1, 7919).get(random.nextInt(3));
            for (long i = random.nextInt(KEYS); i > 0; i--) {
                int number = (int) ((start + i * stride) % KEYS);
                change(forest, model, number, (round % 2 == 0) == (random.nextInt(50) > 0));
            }
            assertThat(walk(forest, AFTER)).isEqualTo(List.copyOf(model.values()));
            assertThat(walk(forest, BEFORE))
                    .isEqualTo(List.copyOf(model.descendingMap().values()));
        }
        List.copyOf(model.keySet()).forEach(number -> change(forest, model, number, false));
        assertThat(forest.isEmpty(0)).isTrue();
    }

    private static void change(Forest forest, NavigableMap<Integer, Integer> model, int number, boolean present) {
        // Runs of keys share their first eight bytes.
        Bytes key = new Bytes().appendLong(number / 100).appendInt(number);
        int near = forest.search(0, key);
        int order = forest.lastOrder();
        Map.Entry<Integer, Integer> expected = order < 0 ? model.higherEntry(number) : model.floorEntry(number);
        if (near != (expected == null ? NONE : expected.getValue()) || (order == 0) != model.containsKey(number)) {
            throw new AssertionError("the search for " + number + " found node " + near + " in order " + order);
        }
        if (present && order != 0) {
            model.put(number, forest.insert(0, near, order < 0 ? BEFORE : AFTER, key, new ByteReader()));
        } else if (!present && order == 0) {
            forest.remove(model.remove(number));
        }
    }

    private static List<Integer> walk(Forest forest, int side) {
        List<Integer> nodes = new ArrayList<>();
        for (int node = forest.end(0, 1 - side); node != NONE; node = forest.neighbor(node, side)) {
            nodes.add(node);
        }
        return nodes;
    }
}
