package io.frazil.benchmarks.soak;

import java.util.ArrayList;
import java.util.List;

/** The readings of one resource, and whether they have stopped growing. */
final class Gauge {
    private static final double MOST_GROWTH = 0.15;

    private final String name;
    private final double slack;
    private final List<Double> readings = new ArrayList<>();

    /** @param slack growth that is too small to tell from noise, in the readings' unit */
    Gauge(String name, double slack) {
        this.name = name;
        this.slack = slack;
    }

    void add(double reading) {
        readings.add(reading);
    }

    /** The first quarter is warm-up. The last may exceed the second only by a little. */
    boolean isFlat() {
        return quarter(3) <= Math.max(quarter(1) * (1 + MOST_GROWTH), quarter(1) + slack);
    }

    private double quarter(int index) {
        int count = readings.size();
        return readings.subList(index * count / 4, (index + 1) * count / 4).stream()
                .mapToDouble(Double::doubleValue)
                .average()
                .orElse(0);
    }

    @Override
    public String toString() {
        return "%s %.0f to %.0f%s".formatted(name, quarter(1), quarter(3), isFlat() ? "" : " (GROWS)");
    }
}
