package io.frazil.server.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;

/** A gauge or, if its name ends in {@code .total}, a counter. */
record Metric(String name, String help) {
    /** Gives it a value in the registry of one scrape. */
    void set(MeterRegistry registry, Tags labels, Number value) {
        if (name.endsWith(".total")) {
            Counter.builder(name)
                    .description(help)
                    .tags(labels)
                    .register(registry)
                    .increment(value.doubleValue());
        } else {
            Gauge.builder(name, () -> value).description(help).tags(labels).register(registry);
        }
    }
}
