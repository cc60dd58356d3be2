package io.frazil.engine.worker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class RightOfWayTest {
    private long now;
    private final RightOfWay rightOfWay = new RightOfWay(() -> now, nanos -> now += nanos);
    private final Runnable yielder = rightOfWay.newYielder();

    @Test
    void workWaitsOnlyForAnEpochThatIsOverdue() {
        assertThat(millisWaitedAfter(100)).isZero();
        rightOfWay.epochBegins();
        assertThat(millisWaitedAfter(30)).isZero();
        assertThat(millisWaitedAfter(30)).isEqualTo(160);
        rightOfWay.epochEnds();
        assertThat(millisWaitedAfter(30)).isZero();
    }

    @Test
    void workGetsHalfTheTimeHoweverLongAnEpochTakes() {
        rightOfWay.epochBegins();
        assertThat(millisWaitedAfter(5000)).isEqualTo(500);
        assertThat(millisWaitedAfter(10)).isEqualTo(10);
    }

    private long millisWaitedAfter(long workedMillis) {
        now += MILLISECONDS.toNanos(workedMillis);
        long before = now;
        yielder.run();
        return NANOSECONDS.toMillis(now - before);
    }
}
