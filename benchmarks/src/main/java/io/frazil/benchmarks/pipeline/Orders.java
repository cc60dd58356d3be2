package io.frazil.benchmarks.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** Seeded orders as JSON, stamped around now and up to a second out of order, with the totals they should add up to. */
record Orders(List<byte[]> records, Map<String, Total> totals) {
    private static final List<String> REGIONS =
            List.of("us-east", "us-west", "canada", "brazil", "uk", "germany", "france", "india", "japan", "australia");

    record Total(long orders, BigDecimal revenue) {
        Total plus(Total other) {
            return new Total(orders + other.orders, revenue.add(other.revenue));
        }
    }

    static Orders generate(int count) {
        SplittableRandom random = new SplittableRandom(count);
        Instant start = Instant.now().truncatedTo(ChronoUnit.MICROS);
        List<byte[]> records = new ArrayList<>(count);
        Map<String, Total> totals = new TreeMap<>();
        for (int id = 0; id < count; id++) {
            String region = REGIONS.get(random.nextInt(REGIONS.size()));
            BigDecimal amount = BigDecimal.valueOf(random.nextInt(100, 100_000), 2);
            Instant time = start.plus(2L * id - random.nextInt(1_000_000), ChronoUnit.MICROS);
            String json = "{\"id\":" + id + ",\"region\":\"" + region + "\",\"amount\":" + amount + ",\"order_time\":\""
                    + time + "\"}";
            records.add(json.getBytes(UTF_8));
            totals.merge(region, new Total(1, amount), Total::plus);
        }
        return new Orders(records, totals);
    }

    int count() {
        return records.size();
    }
}
