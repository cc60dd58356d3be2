package io.frazil.server.demo;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.Comparators;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Invents orders, at a rate that swells and ebbs around fifty a second. */
final class Orders {
    /** More than two days' worth. */
    static final long MOST = 10_000_000;

    private static final List<String> REGIONS = List.of("europe", "americas", "asia", "africa", "oceania");
    private static final Duration PAST = Duration.ofMinutes(10);
    private static final double MEAN_PER_SECOND = 50;

    private final Random random = new Random();
    private long lastId;
    private Instant due;

    /** An order as its record's key and value. */
    record Order(String region, String json) {}

    /** Goes on after the order with this number and time. */
    Orders(long lastId, Instant lastTime) {
        this.lastId = lastId;
        due = lastTime;
    }

    /** The next order, if it is due by {@code now}. None is older than ten minutes. */
    @Nullable
    Order next(Instant now) {
        due = Comparators.max(due, now.minus(PAST));
        if (haveEnded() || due.isAfter(now)) {
            return null;
        }
        double seconds = due.toEpochMilli() / 1000.0;
        // Squaring makes the first regions busier, and small orders more common.
        String region = REGIONS.get((int) (Math.pow(random.nextDouble(), 2) * REGIONS.size()));
        long cents = 500 + (long) (Math.pow(random.nextDouble(), 2) * 25_000);
        String json = JsonNodeFactory.instance
                .objectNode()
                .put("id", ++lastId)
                .put("region", region)
                .put("amount", BigDecimal.valueOf(cents, 2))
                .put("order_time", due.truncatedTo(ChronoUnit.MILLIS).toString())
                .toString();
        double perSecond = MEAN_PER_SECOND * (1 + 0.3 * Math.sin(seconds / 7) + 0.3 * Math.sin(seconds / 61));
        due = due.plusNanos((long) (2e9 * random.nextDouble() / perSecond));
        return new Order(region, json);
    }

    boolean haveEnded() {
        return lastId >= MOST;
    }
}
