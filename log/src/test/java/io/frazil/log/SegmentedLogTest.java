package io.frazil.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentedLogTest {
    private static final Path FOLDER = Path.of("/data/log");
    private static final Path FIRST_SEGMENT = FOLDER.resolve("0000000000000000000.log");

    private final MemoryDisk disk = new MemoryDisk();
    private final List<SqlException> fatal = new ArrayList<>();
    private final Storage storage = new Storage(disk, fatal::add);

    @Property(tries = 200, seed = "1")
    void losingPowerKeepsWhatWasSyncedAndAPrefixOfTheRest(@ForAll long seed) {
        Random chance = new Random(seed);
        MemoryDisk fragile = new MemoryDisk();
        Storage onFragile = new Storage(fragile, fatal::add);
        List<String> written = new ArrayList<>();
        int synced = 0;
        for (int life = 0; life < 4; life++) {
            SegmentedLog log = onFragile.openLog(FOLDER, 600);
            List<String> found = readAll(log);
            assertThat(found).hasSizeGreaterThanOrEqualTo(synced).isEqualTo(written.subList(0, found.size()));
            written = found;
            synced = found.size();
            for (int step = chance.nextInt(30); step > 0; step--) {
                written.add((life + "." + step).repeat(chance.nextInt(20)));
                log.append(Bytes.ofUtf8(written.get(written.size() - 1)));
                if (chance.nextInt(6) == 0) {
                    log.sync();
                    synced = written.size();
                }
            }
            fragile.losePower(chance);
        }
    }

    @Property(tries = 10, seed = "1")
    void theZerosAheadOfALogAreNeitherRecordsNorDamage(@ForAll long seed) {
        Random chance = new Random(seed);
        MemoryDisk fragile = new MemoryDisk();
        Storage onFragile = new Storage(fragile, fatal::add);
        List<String> written = new ArrayList<>();
        for (int life = 0; life < 3; life++) {
            SegmentedLog log = onFragile.openLog(FOLDER, 300_000);
            assertThat(readAll(log)).isEqualTo(written);
            for (int step = 0; step < 40; step++) {
                written.add(Integer.toString(step).repeat(chance.nextInt(5000)));
                log.append(Bytes.ofUtf8(written.get(written.size() - 1)));
                log.sync();
            }
            fragile.losePower(chance);
        }
    }

    @Test
    void damageToARecordThatWasDurableIsAnErrorNotATornTail() {
        SegmentedLog log = storage.openLog(FOLDER, 1000);
        log.append(Bytes.ofUtf8("first"));
        log.sync();
        log.append(Bytes.ofUtf8("second"));
        log.close();
        for (int offset = 0; offset < 41; offset++) {
            disk.flipBit(FIRST_SEGMENT, offset);
            assertThatThrownBy(() -> storage.openLog(FOLDER, 1000))
                    .hasMessageContaining(FIRST_SEGMENT + "\" is damaged");
            disk.flipBit(FIRST_SEGMENT, offset);
        }
        assertThat(readAll(storage.openLog(FOLDER, 1000))).containsExactly("first", "second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kill", "stop", "restart"})
    void damageToTheLastRecordIsAnErrorToo(String ending) {
        SegmentedLog log = logOf(1 << 20, "x".repeat(100_000));
        log.sync();
        long last = log.end();
        log.append(Bytes.ofUtf8("over zeros that were laid ahead"));
        log.sync();
        if (ending.equals("stop")) {
            log.close();
            disk.losePower(new Random(1));
        } else if (ending.equals("restart")) {
            disk.losePower(new Random(1));
            storage.openLog(FOLDER, 1 << 20);
        }
        Segment segment = Segment.in(FOLDER, 0);
        for (long position = last; position < log.end(); position++) {
            disk.flipBit(FIRST_SEGMENT, (int) segment.fileOffset(position));
            assertThatThrownBy(() -> storage.openLog(FOLDER, 1 << 20))
                    .hasMessageContaining(FIRST_SEGMENT + "\" is damaged");
            disk.flipBit(FIRST_SEGMENT, (int) segment.fileOffset(position));
        }
        assertThat(readAll(storage.openLog(FOLDER, 1 << 20))).hasSize(2);
    }

    @Test
    void damageInAClosedSegmentIsFoundByItsReader() {
        SegmentedLog log = logOf(1, "first", "second");
        disk.flipBit(FIRST_SEGMENT, 38);
        assertThatThrownBy(() -> readAll(log)).hasMessageContaining(FIRST_SEGMENT + "\" is damaged");
    }

    @Test
    void truncatingAndTrimmingSurviveAPowerLoss() {
        SegmentedLog log = logOf(30, "a", "b", "c");
        long kept = log.end();
        List.of("d", "e", "f").forEach(text -> log.append(Bytes.ofUtf8(text)));
        log.truncate(kept);
        log.trim(kept);
        disk.losePower(new Random(1));

        SegmentedLog reopened = storage.openLog(FOLDER, 30);
        assertThat(reopened.end()).isEqualTo(kept);
        reopened.append(Bytes.ofUtf8("g"));
        assertThat(readAll(reopened)).containsExactly("c", "g");
        assertThatThrownBy(() -> reopened.truncate(reopened.end() + 1)).hasMessageContaining("before position");
    }

    @Test
    void oneFsyncCoversAllThatCameBeforeIt() {
        SegmentedLog log = logOf(1000, "a", "b");
        int before = disk.syncs;
        assertThat(log.durableEnd()).isZero();
        assertThat(List.of(log.sync(), log.sync())).containsOnly(log.end());
        assertThat(disk.syncs).isEqualTo(before + 1);
    }

    @Test
    void aFailedWriteLeavesTheLogAsItWas() {
        SegmentedLog log = logOf(1000, "a");
        disk.failWrites = true;
        assertThatThrownBy(() -> log.append(Bytes.ofUtf8("b".repeat(100)))).hasMessageContaining("No space left");
        disk.failWrites = false;
        log.append(Bytes.ofUtf8("c"));
        assertThat(readAll(storage.openLog(FOLDER, 1000))).containsExactly("a", "c");
        assertThat(fatal).isEmpty();
    }

    @Test
    void aFailedFsyncIsFatalAndIsNeverRetried() {
        SegmentedLog log = logOf(1000, "a");
        disk.failSyncs = true;
        assertThatThrownBy(log::sync).hasMessageContaining("could not fsync");
        disk.failSyncs = false;
        assertThatThrownBy(log::sync).isSameAs(fatal.get(0));
        assertThat(log.durableEnd()).isZero();
    }

    @Test
    void aSmallFileIsDurableCheckedAndVersioned() {
        Path file = Path.of("/state");
        assertThat(storage.readFile(file, 2)).isEmpty();
        storage.writeFile(file, 2, new byte[] {1, 2, 3});
        disk.losePower(new Random(1));
        assertThat(storage.readFile(file, 2).orElseThrow()).containsExactly(1, 2, 3);
        assertThatThrownBy(() -> storage.readFile(file, 1)).hasMessageContaining("needs a later version");
        disk.flipBit(file, 9);
        assertThatThrownBy(() -> storage.readFile(file, 2)).hasMessageContaining("\"/state\" is damaged");
    }

    @Test
    void realFilesAreReadAndSyncedWhileAnInterruptedThreadAppends(@TempDir Path folder) {
        List<String> texts =
                new Random(1).ints(60, 0, 400_000).mapToObj("x"::repeat).toList();
        try (SegmentedLog log = new Storage(new LocalDisk(), fatal::add).openLog(folder.resolve("a/b"), 1 << 20)) {
            CompletableFuture<Void> writer = CompletableFuture.runAsync(
                    () -> {
                        Thread.currentThread().interrupt();
                        texts.forEach(text -> log.append(Bytes.ofUtf8(text)));
                    },
                    task -> new Thread(task).start());
            while (!writer.isDone()) {
                log.sync();
                List<String> found = readAll(log);
                assertThat(found.equals(texts.subList(0, found.size()))).isTrue();
            }
            writer.join();
            assertThat(readAll(log).equals(texts)).isTrue();
        }
    }

    private SegmentedLog logOf(long segmentBytes, String... texts) {
        SegmentedLog log = storage.openLog(FOLDER, segmentBytes);
        List.of(texts).forEach(text -> log.append(Bytes.ofUtf8(text)));
        return log;
    }

    private static List<String> readAll(SegmentedLog log) {
        List<String> texts = new ArrayList<>();
        try (LogReader reader = log.read(log.start(), log.end())) {
            while (reader.next()) {
                ByteReader record = reader.record();
                texts.add(new String(record.array(), record.position(), record.remaining(), UTF_8));
            }
        }
        return texts;
    }
}
