package io.frazil.benchmarks.pipeline;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** The peer: jackson-core reads each record's four values, leaves the time as text, and does nothing with them. */
final class BareDecode {
    private static final int PASSES = 3;

    private BareDecode() {}

    /** Records per CPU-second of the decoding thread, in the best of several passes. */
    static double rate(Orders orders) throws IOException {
        JsonFactory factory = new JsonFactory();
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long best = Long.MAX_VALUE;
        for (int pass = 0; pass < PASSES; pass++) {
            long started = threads.getCurrentThreadCpuTime();
            long checksum = 0;
            for (byte[] record : orders.records()) {
                checksum += decode(factory, record);
            }
            best = Math.min(best, threads.getCurrentThreadCpuTime() - started);
            if (checksum <= 0) {
                throw new IllegalStateException("nothing was decoded");
            }
        }
        return orders.count() * 1e9 / best;
    }

    private static long decode(JsonFactory factory, byte[] record) throws IOException {
        long checksum = 0;
        try (JsonParser parser = factory.createParser(record)) {
            parser.nextToken();
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                parser.nextToken();
                checksum += switch (field) {
                    case "id" -> parser.getLongValue();
                    case "amount" -> parser.getDecimalValue().signum();
                    default -> parser.getText().length();
                };
            }
        }
        return checksum;
    }
}
