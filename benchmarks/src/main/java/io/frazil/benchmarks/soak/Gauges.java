package io.frazil.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a server on Linux uses. The disk is judged over the whole run, and the process over each long life, since a
 * restart would hide a leak.
 */
final class Gauges {
    private static final double MEGABYTE = 1 << 20;
    private static final String WAREHOUSE = "warehouse";

    /** The append-only table keeps every event, which is not growth: two numbers, in old and compacted files. */
    private static final int HISTORY_BYTES_PER_EVENT = 8;

    private record Life(Gauge heap, Gauge resident, Gauge handles, Gauge threads) {
        List<Gauge> all() {
            return List.of(heap, resident, handles, threads);
        }
    }

    private record Usage(long bytes, long files) {}

    private final Path folder;

    /** A sink's spool is trimmed in steps of 8 MB, which at this rate are minutes apart. */
    private final Gauge disk = new Gauge("disk MB", 8);

    private final Gauge files = new Gauge("files", 30);
    private final List<Life> lives = new ArrayList<>();

    Gauges(Path folder) {
        this.folder = folder;
    }

    void beginLongLife() {
        lives.add(new Life(
                new Gauge("heap MB", 4),
                new Gauge("MB off the heap", 16),
                new Gauge("handles", 8),
                new Gauge("threads", 4)));
    }

    /** Takes a reading of each gauge, and describes them. The whole heap must be resident from the start. */
    String read(ProcessHandle server, long heapMegabytes, long events) throws IOException {
        Life life = lives.get(lives.size() - 1);
        Path process = Path.of("/proc", Long.toString(server.pid()));
        String status = Files.readString(process.resolve("status"));
        double heap = liveHeapBytes(server) / MEGABYTE;
        double resident = number(status, "RssAnon:\\s+(\\d+)") / 1024.0 - heapMegabytes;
        long handles;
        try (Stream<Path> open = Files.list(process.resolve("fd"))) {
            handles = open.count();
        }
        long threads = number(status, "Threads:\\s+(\\d+)");
        life.heap().add(heap);
        life.resident().add(resident);
        life.handles().add((double) handles);
        life.threads().add((double) threads);
        return "heap %.0f MB, off the heap %.0f MB, %d handles, %d threads, %s"
                .formatted(heap, resident, handles, threads, readDisk(events));
    }

    private String readDisk(long events) {
        Map<String, Long> kilobytes = new TreeMap<>();
        for (File part : children(folder.toFile())) {
            if (part.isDirectory()) {
                kilobytes.put(part.getName(), usage(part).bytes() >> 10);
            }
        }
        Usage all = usage(folder.toFile());
        long history = Math.min(kilobytes.getOrDefault(WAREHOUSE, 0L) << 10, events * HISTORY_BYTES_PER_EVENT);
        disk.add((all.bytes() - history) / MEGABYTE);
        files.add((double) all.files());
        return all.files() + " files, KB " + kilobytes;
    }

    boolean areFlat() {
        return all().allMatch(Gauge::isFlat);
    }

    /** The disk, the last long life, and whatever grew in an earlier one. */
    List<String> summary() {
        List<Gauge> shown = new ArrayList<>(lives.get(lives.size() - 1).all());
        shown.addAll(List.of(disk, files));
        return Stream.concat(shown.stream(), all().filter(gauge -> !gauge.isFlat()))
                .distinct()
                .map(Gauge::toString)
                .toList();
    }

    private Stream<Gauge> all() {
        return Stream.concat(Stream.of(disk, files), lives.stream().flatMap(life -> life.all().stream()));
    }

    /** A histogram of the heap begins with a full collection. */
    private static long liveHeapBytes(ProcessHandle server) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Process histogram = new ProcessBuilder(jcmd, Long.toString(server.pid()), "GC.class_histogram")
                .redirectErrorStream(true)
                .start();
        return number(new String(histogram.getInputStream().readAllBytes(), UTF_8), "Total\\s+\\d+\\s+(\\d+)");
    }

    private static long number(String text, String pattern) throws IOException {
        Matcher found = Pattern.compile(pattern).matcher(text);
        if (!found.find()) {
            throw new IOException("no " + pattern + " in " + text);
        }
        return Long.parseLong(found.group(1));
    }

    /** With {@link File}, which takes what the server deletes meanwhile as empty. */
    private static Usage usage(File file) {
        long bytes = file.isFile() ? file.length() : 0;
        long count = 1;
        for (File child : children(file)) {
            Usage usage = usage(child);
            bytes += usage.bytes();
            count += usage.files();
        }
        return new Usage(bytes, count);
    }

    private static File[] children(File folder) {
        File[] children = folder.listFiles();
        return children == null ? new File[0] : children;
    }
}
