package io.frazil.benchmarks.produce;

import io.frazil.benchmarks.KafkaProcess;
import io.frazil.benchmarks.Latencies;
import io.frazil.benchmarks.ServerProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Throughput and latency of acknowledged writes, beside Kafka when it fsyncs too. The one argument scales it down. */
public final class ProduceBenchmark {
    private static final int ROUNDS = 3;
    private static final int WARM_UP_ROUNDS = 2;
    private static final Duration PHASE = Duration.ofSeconds(3);
    private static final int PACED_PER_SECOND = 5_000;

    /** The collector's settings in Kafka's own start script. */
    private static final List<String> KAFKA_JAVA = List.of(
            "-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=20", "-XX:InitiatingHeapOccupancyPercent=35");

    private ProduceBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Duration phase = PHASE.dividedBy(arguments.length == 0 ? 1 : Integer.parseInt(arguments[0]));
        Contestant frazil;
        Contestant syncing;
        try (ServerProcess server = new ServerProcess("--memory", "1g");
                KafkaProcess kafka = new KafkaProcess(KAFKA_JAVA, "log.flush.interval.messages=1")) {
            frazil = new Contestant("Frazil", new Load(server.bootstrap()));
            syncing = new Contestant("Kafka, with fsync", new Load(kafka.address()));
            race(phase, List.of(frazil, syncing));
        }
        // It comes last and alone, as the pages that it leaves unwritten would slow the others' fsyncs.
        try (KafkaProcess kafka = new KafkaProcess(KAFKA_JAVA, "")) {
            race(phase, List.of(new Contestant("Kafka, by default (no fsync)", new Load(kafka.address()))));
        }
        double throughput = frazil.rate() / syncing.rate();
        double latency = frazil.latencies().p99Millis() / syncing.latencies().p99Millis();
        System.out.printf(
                "produce: throughput %.2fx Kafka with fsync (target at least 1.00), p99 latency %.2fx (target at most 1.00)%n",
                throughput, latency);
        System.exit(throughput >= 1 && latency <= 1 ? 0 : 1);
    }

    /** The contestants take turns, so that a change in the machine's load falls on all of them. */
    private static void race(Duration phase, List<Contestant> contestants) throws Exception {
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            for (Contestant contestant : contestants) {
                contestant.run(phase, round >= 0);
            }
        }
        for (Contestant contestant : contestants) {
            contestant.load.check();
            System.out.printf(
                    "%s: %,.0f records a second (%.0f MB); at %,d a second, %s%n",
                    contestant.name,
                    contestant.rate(),
                    contestant.rate() * Load.RECORD_BYTES / 1e6,
                    PACED_PER_SECOND,
                    contestant.latencies());
        }
    }

    /** One broker, with its median round. */
    private static final class Contestant {
        private final String name;
        private final Load load;
        private final List<Double> rates = new ArrayList<>();
        private final List<Latencies> delays = new ArrayList<>();

        Contestant(String name, Load load) {
            this.name = name;
            this.load = load;
        }

        void run(Duration phase, boolean counts) {
            double rate = load.flatOut(phase);
            Latencies paced = load.paced(PACED_PER_SECOND, phase);
            if (counts) {
                rates.add(rate);
                delays.add(paced);
            }
        }

        double rate() {
            return rates.stream().sorted().toList().get(ROUNDS / 2);
        }

        Latencies latencies() {
            return delays.stream()
                    .sorted(Comparator.comparingDouble(Latencies::p99Millis))
                    .toList()
                    .get(ROUNDS / 2);
        }
    }
}
