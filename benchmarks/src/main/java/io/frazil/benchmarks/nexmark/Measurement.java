package io.frazil.benchmarks.nexmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * What one run cost a whole process, with its compiler, collector and system calls.
 *
 * @param peakBytes the most resident memory during the run
 */
public record Measurement(int events, double cpuSeconds, double seconds, long peakBytes) {
    /** The titles of the columns of {@link #toString}. */
    public static final String HEADING = String.format("%10s %10s %7s", "per CPU-s", "per second", "peak MB");

    /** Work whose cost falls on another process. */
    interface Run {
        void toEnd() throws IOException;
    }

    /** Measures through {@code /proc}, so only on Linux. */
    static Measurement of(ProcessHandle process, Topic topic, Run run) throws IOException {
        Path folder = Path.of("/proc", Long.toString(process.pid()));
        // This makes the kernel forget the peak so far.
        Files.writeString(folder.resolve("clear_refs"), "5");
        long cpuBefore = cpuNanos(process);
        long started = System.nanoTime();
        run.toEnd();
        double seconds = (System.nanoTime() - started) / 1e9;
        double cpuSeconds = (cpuNanos(process) - cpuBefore) / 1e9;
        long peakKilobytes = Files.readAllLines(folder.resolve("status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
        return new Measurement(topic.events(), cpuSeconds, seconds, peakKilobytes << 10);
    }

    private static long cpuNanos(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow().toNanos();
    }

    public double perCpuSecond() {
        return events / cpuSeconds;
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%,10.0f %,10.0f %,7d", perCpuSecond(), events / seconds, peakBytes >> 20);
    }
}
