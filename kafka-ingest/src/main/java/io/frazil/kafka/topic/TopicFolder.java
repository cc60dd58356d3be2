package io.frazil.kafka.topic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.bytes.Bytes;
import io.frazil.kafka.partition.PartitionLog;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.common.Uuid;

/**
 * The files of one topic. A description with no partitions marks a topic that is being made or dropped, which recovery
 * removes. So a description that has gone missing is never taken as leave to remove records.
 */
record TopicFolder(Storage storage, Path parent, Uuid id) {
    private static final int VERSION = 1;
    private static final String SETTINGS = "settings";
    private static final String STARTS = "starts";

    record Description(String name, int partitions) {}

    static List<TopicFolder> allIn(Storage storage, Path parent) {
        return storage.list(parent).stream()
                .filter(name -> name.matches("[0-9a-f]{32}"))
                .map(name -> new Uuid(
                        HexFormat.fromHexDigitsToLong(name, 0, 16), HexFormat.fromHexDigitsToLong(name, 16, 32)))
                .map(id -> new TopicFolder(storage, parent, id))
                .toList();
    }

    /** The topic's description, or nothing if the folder was a leftover, which is now removed. */
    Optional<Description> recover() {
        Optional<Description> stored = storage.readFile(descriptionFile(), VERSION)
                .map(bytes -> new Description(
                        new String(bytes, Integer.BYTES, bytes.length - Integer.BYTES, UTF_8), Bytes.intAt(bytes, 0)));
        if (stored.isEmpty() && !partitionNames().isEmpty()) {
            throw Storage.damaged(descriptionFile(), "it is missing");
        }
        if (stored.isPresent() && stored.get().partitions > 0) {
            return stored;
        }
        delete();
        return Optional.empty();
    }

    void store(String name, int partitions) {
        storage.createFolder(path());
        storage.writeFile(
                descriptionFile(),
                VERSION,
                new Bytes().appendInt(partitions).appendUtf8(name).toArray());
    }

    TopicSettings readSettings() {
        SortedMap<String, String> values = new TreeMap<>();
        storage.readFile(path().resolve(SETTINGS), VERSION)
                .ifPresent(bytes -> new String(bytes, UTF_8)
                        .lines()
                        .map(line -> line.split("=", 2))
                        .forEach(parts -> values.put(parts[0], parts[1])));
        return new TopicSettings(values);
    }

    /** Keys and values have been checked, and are words and numbers. */
    void storeSettings(TopicSettings settings) {
        Bytes content = new Bytes();
        settings.values().forEach((key, value) -> content.appendUtf8(key + "=" + value + "\n"));
        storage.writeFile(path().resolve(SETTINGS), VERSION, content.toArray());
    }

    /** The first retained offset of each partition. One that is not listed starts at 0. */
    long[] readStarts() {
        byte[] stored = storage.readFile(path().resolve(STARTS), VERSION).orElse(new byte[0]);
        long[] starts = new long[stored.length / Long.BYTES];
        Arrays.setAll(starts, partition -> Bytes.longAt(stored, partition * Long.BYTES));
        return starts;
    }

    void storeStarts(long[] starts) {
        Bytes content = new Bytes();
        Arrays.stream(starts).forEach(content::appendLong);
        storage.writeFile(path().resolve(STARTS), VERSION, content.toArray());
    }

    PartitionLog openPartition(int number) {
        return new PartitionLog(storage, path().resolve(Integer.toString(number)), 0, PartitionLog.SEGMENT_BYTES);
    }

    boolean isNearlyFull() {
        return storage.isNearlyFull(parent);
    }

    void delete() {
        partitionNames().forEach(name -> storage.delete(path().resolve(name)));
        storage.delete(path());
    }

    private List<String> partitionNames() {
        return storage.list(path()).stream()
                .filter(name -> name.matches("[0-9]+"))
                .toList();
    }

    private Path descriptionFile() {
        return path().resolve("topic");
    }

    private Path path() {
        HexFormat hex = HexFormat.of();
        return parent.resolve(
                hex.toHexDigits(id.getMostSignificantBits()) + hex.toHexDigits(id.getLeastSignificantBits()));
    }
}
