package io.frazil.benchmarks.load;

import io.frazil.core.bytes.Bytes;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.SplittableRandom;

/** Orders as a CSV file in memory, with the sum of their amounts. */
record OrderFile(Bytes content, int rows, BigDecimal total) {
    static final String COLUMNS =
            "id bigint PRIMARY KEY, customer int, region text, amount numeric(12,2), at timestamptz";

    static OrderFile generate(int rows) {
        SplittableRandom random = new SplittableRandom(1);
        Instant start = Instant.parse("2026-01-01T00:00:00Z");
        Bytes content = new Bytes();
        long cents = 0;
        for (int id = 1; id <= rows; id++) {
            int amount = random.nextInt(100_000);
            cents += amount;
            content.appendUtf8(id + "," + random.nextInt(100_000) + ",region " + random.nextInt(50) + ","
                    + BigDecimal.valueOf(amount, 2) + "," + start.plusMillis(id * 37L) + "\n");
        }
        return new OrderFile(content, rows, BigDecimal.valueOf(cents, 2));
    }

    InputStream open() {
        return new ByteArrayInputStream(content.array(), 0, content.length());
    }
}
