package io.frazil.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.ByteReader;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class StreamingDiskTest {
    private static final int LOGS = 4;

    /** There are more logs than blocks, so some writes find none, and some reads find theirs reused. */
    @Test
    void logsReadAsTheyWereWrittenFromMemoryAndFromTheDisk(@TempDir Path folder) {
        Random random = new Random(1);
        Storage storage = new Storage(new StreamingDisk(3 << 20), failure -> {});
        List<SegmentedLog> logs = new ArrayList<>();
        List<List<byte[]>> written = new ArrayList<>();
        for (int number = 0; number < LOGS; number++) {
            logs.add(storage.openLog(folder.resolve("log" + number), 3 << 20));
            written.add(new ArrayList<>());
        }
        for (int step = 0; step < 150; step++) {
            int number = random.nextInt(LOGS);
            SegmentedLog log = logs.get(number);
            byte[] record = new byte[random.nextInt(1 << random.nextInt(13, 22))];
            random.nextBytes(record);
            long position = log.end();
            log.append(ByteBuffer.wrap(record));
            assertThat(records(log, position)).containsExactly(record);
            if (random.nextInt(8) == 0) {
                log.truncate(position);
            } else {
                written.get(number).add(record);
            }
            if (random.nextInt(4) == 0) {
                log.sync();
            }
        }
        for (int number = 0; number < LOGS; number++) {
            assertThat(records(logs.get(number), 0)).containsExactlyElementsOf(written.get(number));
            logs.get(number).sync();
            try (SegmentedLog plain =
                    new Storage(new LocalDisk(), failure -> {}).openLog(folder.resolve("log" + number), 3 << 20)) {
                assertThat(records(plain, 0)).containsExactlyElementsOf(written.get(number));
            }
            logs.get(number).close();
        }
    }

    private static List<byte[]> records(SegmentedLog log, long from) {
        List<byte[]> records = new ArrayList<>();
        try (LogReader reader = log.read(from, log.end())) {
            while (reader.next()) {
                ByteReader record = reader.record();
                records.add(
                        Arrays.copyOfRange(record.array(), record.position(), record.position() + record.remaining()));
            }
        }
        return records;
    }
}
