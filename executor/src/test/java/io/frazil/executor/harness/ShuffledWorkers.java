package io.frazil.executor.harness;

import io.frazil.executor.exchange.Workers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Workers on one thread, so that a seed repeats. Shares begin in any order, and one that waits runs those it waits for. */
public final class ShuffledWorkers implements Workers {
    private final int count;
    private final Random random;
    private final int leastRows;
    private int runs;

    /** They share either every row, or only the larger epochs. */
    public ShuffledWorkers(int count, Random random) {
        this(count, random.nextBoolean() ? 0 : 8, random);
    }

    public ShuffledWorkers(int count, int leastRows, Random random) {
        this.count = count;
        this.leastRows = leastRows;
        this.random = random;
    }

    /** How often they have been woken. */
    public int runs() {
        return runs;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public int leastRows() {
        return leastRows;
    }

    @Override
    public void run(Task task) {
        runs++;
        runBelow(count, task, new BitSet());
    }

    private void runBelow(int limit, Task task, BitSet begun) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, limit).boxed().toList());
        Collections.shuffle(order, random);
        for (int worker : order) {
            if (!begun.get(worker)) {
                begun.set(worker);
                task.run(worker, () -> runBelow(worker, task, begun));
            }
        }
    }
}
