package io.frazil.server.metrics;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.frazil.core.login.User;
import io.frazil.core.session.NoClient;
import io.frazil.core.session.Session;
import io.frazil.engine.Engine;
import io.frazil.engine.Vitals;
import io.frazil.engine.epoch.Pace.Tally;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Gathers all metrics. Thread-safe. */
final class Scraper implements AutoCloseable {
    private static final Metric EPOCH = new Metric("frazil.last.epoch", "The number of the newest epoch");
    private static final Metric STALENESS = new Metric(
            "frazil.staleness.seconds", "How long views have been behind the input that they can take, or 0");
    private static final Metric MEMORY_USED =
            new Metric("frazil.memory.used.bytes", "What state, batches, transactions and queries hold");
    private static final Metric MEMORY_LIMIT = new Metric("frazil.memory.limit.bytes", "Beyond this they spill");
    private static final Metric DEAD_LETTERS = new Metric("frazil.dead.letters", "The dead letters that are kept");
    private static final Metric CONNECTIONS = new Metric("frazil.connections", "Open connections");
    private static final Metric DISK_FREE = new Metric("frazil.disk.free.bytes", "Room on the data folder's disk");
    private static final Metric DISK_SIZE = new Metric("frazil.disk.size.bytes", "The size of that disk");

    private final Engine engine;
    private final File dataFolder;
    private final PrometheusMeterRegistry process = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final JvmGcMetrics collections = new JvmGcMetrics();

    Scraper(Engine engine, Path dataFolder) {
        this.engine = engine;
        this.dataFolder = dataFolder.toFile();
        List.of(
                        collections,
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new ProcessorMetrics(),
                        new FileDescriptorMetrics(),
                        new UptimeMetrics())
                .forEach(binder -> binder.bindTo(process));
    }

    String scrape(User user, Map<String, Integer> connections) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try (Session session = engine.open(user, Map.of(), new NoClient())) {
            Vitals vitals = engine.vitals();
            EPOCH.set(registry, Tags.empty(), vitals.epoch());
            STALENESS.set(registry, Tags.empty(), vitals.staleness().toNanos() / 1e9);
            time(registry, "frazil.epoch", "Epochs, from their start until they are visible", vitals.epochs());
            time(registry, "frazil.checkpoint", "Checkpoints, until they are durable", vitals.checkpoints());
            MEMORY_USED.set(registry, Tags.empty(), vitals.memoryUsed());
            MEMORY_LIMIT.set(registry, Tags.empty(), vitals.memoryLimit());
            DEAD_LETTERS.set(registry, Tags.empty(), vitals.deadLetters());
            DISK_FREE.set(registry, Tags.empty(), dataFolder.getUsableSpace());
            DISK_SIZE.set(registry, Tags.empty(), dataFolder.getTotalSpace());
            connections.forEach((protocol, open) -> CONNECTIONS.set(registry, Tags.of("protocol", protocol), open));
            CatalogMetrics.read(session, registry);
            return registry.scrape() + process.scrape();
        } finally {
            registry.close();
        }
    }

    private static void time(MeterRegistry registry, String name, String help, Tally tally) {
        // A timer holds its subject weakly, and its functions strongly.
        FunctionTimer.builder(name, registry, unused -> tally.count(), unused -> tally.nanos(), NANOSECONDS)
                .description(help)
                .register(registry);
    }

    @Override
    public void close() {
        collections.close();
        process.close();
    }
}
