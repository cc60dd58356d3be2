package io.frazil.engine.worker;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class WorkerPoolTest {
    private static final int WORKERS = 3;

    private final WorkerPool pool = new WorkerPool(new Parallelism(WORKERS, 0));

    @AfterEach
    void close() {
        pool.close();
    }

    @Test
    void sharesRunAtTheSameTime() {
        CountDownLatch running = new CountDownLatch(WORKERS);
        pool.run((worker, awaitTurn) -> {
            running.countDown();
            awaitUninterruptibly(running);
        });
        assertThat(running.getCount()).isZero();
    }

    @Test
    void turnsComeInOrderAlsoInNestedWork() {
        for (int round = 0; round < 50; round++) {
            List<Integer> seen = new ArrayList<>();
            descend(3, 0, seen);
            assertThat(seen).isEqualTo(IntStream.range(0, 27).boxed().toList());
        }
    }

    @Test
    void failureIsThrownOnceTheOthersHaveStopped() {
        CountDownLatch begun = new CountDownLatch(WORKERS);
        AtomicInteger stopped = new AtomicInteger();
        AtomicInteger turnsTaken = new AtomicInteger();
        assertThatThrownBy(() -> pool.run((worker, awaitTurn) -> {
                    try {
                        begun.countDown();
                        awaitUninterruptibly(begun);
                        if (worker == 0) {
                            throw new StackOverflowError("first");
                        }
                        awaitTurn.run();
                        turnsTaken.incrementAndGet();
                    } finally {
                        stopped.incrementAndGet();
                    }
                }))
                .hasMessage("first");
        assertThat(stopped).hasValue(WORKERS);
        assertThat(turnsTaken).hasValue(0);
        sharesRunAtTheSameTime();
    }

    @Test
    void callerDoesItsOwnWorkWhileEveryThreadIsBusy() {
        CountDownLatch busy = new CountDownLatch(WORKERS - 1);
        CountDownLatch released = new CountDownLatch(1);
        for (int i = 1; i < WORKERS; i++) {
            pool.start(() -> {
                busy.countDown();
                awaitUninterruptibly(released);
            });
        }
        awaitUninterruptibly(busy);
        List<String> done = new ArrayList<>();
        pool.start(() -> done.add("abandoned")).abandon();
        pool.start(() -> done.add("awaited")).await();
        pool.run((worker, awaitTurn) -> done.add("share " + worker));
        released.countDown();
        assertThat(done).containsExactly("awaited", "share 0", "share 1", "share 2");
    }

    private void descend(int depth, int path, List<Integer> seen) {
        if (depth == 0) {
            seen.add(path);
            return;
        }
        pool.run((worker, awaitTurn) -> {
            awaitTurn.run();
            descend(depth - 1, path * WORKERS + worker, seen);
        });
    }
}
