package io.frazil.benchmarks.lake;

import io.frazil.benchmarks.nexmark.Broker;
import io.frazil.benchmarks.nexmark.Contestant;
import io.frazil.benchmarks.nexmark.Contestant.Watermarks;
import io.frazil.benchmarks.nexmark.Event;
import io.frazil.benchmarks.nexmark.Flink;
import io.frazil.benchmarks.nexmark.Frazil;
import io.frazil.benchmarks.nexmark.Generator;
import io.frazil.benchmarks.nexmark.Measurement;
import io.frazil.benchmarks.nexmark.Rows;
import io.frazil.benchmarks.nexmark.Topic;
import io.frazil.log.LocalDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Nexmark's bids from Kafka to an Iceberg table, in Frazil and in Flink: all of them, and the latest of each key. */
final class Ingestion {
    private static final int EVENTS = 5_000_000;
    private static final int WARMING_DIVISOR = 5;
    private static final double TARGET = 2;

    private final Frazil frazil;
    private final Contestant flink;
    private final Topic warmUp;
    private final Topic timed;

    private Ingestion(Frazil frazil, Contestant flink, Topic warmUp, Topic timed) {
        this.frazil = frazil;
        this.flink = flink;
        this.warmUp = warmUp;
        this.timed = timed;
    }

    static LakeBenchmark.Outcome measure(int divisor) throws Exception {
        int events = EVENTS / divisor;
        try (Broker broker = new Broker();
                Frazil frazil = new Frazil(Watermarks.OMITTED);
                Contestant flink = Flink.withIceberg(Watermarks.OMITTED)) {
            Ingestion ingestion = new Ingestion(
                    frazil,
                    flink,
                    broker.load("warm-up", events / WARMING_DIVISOR, Ingestion::partitionKey),
                    broker.load("timed", events, Ingestion::partitionKey));
            ingestion.warmUpJvm(frazil);
            ingestion.warmUpJvm(flink);
            System.out.printf("%-14s %s%n", "", Measurement.HEADING);
            double append = ingestion.compare("append", bids(events, bid -> true));
            double upsert = ingestion.compare("upsert", latestBids(events));
            return new LakeBenchmark.Outcome(
                    "%.2fx Flink's events per CPU-second for append and %.2fx for upsert (target %.0f)"
                            .formatted(append, upsert, TARGET),
                    Math.min(append, upsert) >= TARGET);
        }
    }

    /** A new JVM needs more warming than a new job does. */
    private void warmUpJvm(Contestant contestant) throws IOException {
        Path folder = Files.createTempDirectory("frazil-lake-");
        try {
            contestant.write("append", timed, folder);
        } finally {
            new LocalDisk().delete(folder);
        }
    }

    /** Frazil's events per CPU-second as a multiple of Flink's. */
    private double compare(String job, Rows expected) throws IOException {
        return perCpuSecond("Frazil", frazil, job, expected) / perCpuSecond("Flink", flink, job, expected);
    }

    private double perCpuSecond(String name, Contestant contestant, String job, Rows expected) throws IOException {
        Path folder = Files.createTempDirectory("frazil-lake-");
        try {
            contestant.write(job, warmUp, folder.resolve("warm-up"));
            Measurement measurement = contestant.write(job, timed, folder.resolve("timed"));
            Rows found = frazil.written(folder.resolve("timed"));
            if (!found.isSameAs(expected)) {
                throw new IllegalStateException("%s's %d rows are not the %d that %s should leave"
                        .formatted(name, found.count(), expected.count(), job));
            }
            System.out.printf("%s %-7s %s  the right %,d rows%n", job, name, measurement, found.count());
            return measurement.perCpuSecond();
        } finally {
            new LocalDisk().delete(folder);
        }
    }

    private static long partitionKey(int number) {
        return Generator.event(number) instanceof Event.Bid bid ? bid.auction() + bid.bidder() : number;
    }

    private static Rows latestBids(int events) {
        Set<List<Long>> keys = new HashSet<>();
        return bids(events, bid -> keys.add(List.of(bid.auction(), bid.bidder())));
    }

    /** The bids that are {@code kept}, which is asked of the latest first. */
    private static Rows bids(int events, Predicate<Event.Bid> kept) {
        Rows rows = new Rows();
        for (int number = events - 1; number >= 0; number--) {
            if (Generator.event(number) instanceof Event.Bid bid && kept.test(bid)) {
                rows.add(
                        bid.auction(),
                        bid.bidder(),
                        bid.price(),
                        bid.channel(),
                        bid.url(),
                        Generator.timeOf(number),
                        bid.extra());
            }
        }
        return rows;
    }
}
