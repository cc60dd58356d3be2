package io.frazil.engine.worker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** Lets long work in the background leave the processors to an epoch that is taking unusually long. Thread-safe. */
public final class RightOfWay {
    private static final long OVERDUE_NANOS = MILLISECONDS.toNanos(40);
    private static final long PAUSE_NANOS = MILLISECONDS.toNanos(2);
    private static final long MOST_CREDIT_NANOS = MILLISECONDS.toNanos(500);

    private final LongSupplier nanoTime;
    private final LongConsumer pause;
    private volatile long epochBegan;
    private volatile boolean isInEpoch;

    RightOfWay(LongSupplier nanoTime, LongConsumer pause) {
        this.nanoTime = nanoTime;
        this.pause = pause;
    }

    public void epochBegins() {
        epochBegan = nanoTime.getAsLong();
        isInEpoch = true;
    }

    public void epochEnds() {
        isInEpoch = false;
    }

    /** What one thread runs between its steps. It never waits longer in all than it has worked, so it cannot starve. */
    public Runnable newYielder() {
        return new Yielder();
    }

    private final class Yielder implements Runnable {
        private long last = nanoTime.getAsLong();
        private long credit;

        @Override
        public void run() {
            long arrived = nanoTime.getAsLong();
            credit = Math.min(MOST_CREDIT_NANOS, credit + arrived - last);
            last = arrived;
            while (isInEpoch && last - epochBegan > OVERDUE_NANOS && last - arrived < credit) {
                pause.accept(PAUSE_NANOS);
                last = nanoTime.getAsLong();
            }
            credit -= last - arrived;
        }
    }
}
