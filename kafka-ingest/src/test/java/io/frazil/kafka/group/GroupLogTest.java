package io.frazil.kafka.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.kafka.ControlledDisk;
import io.frazil.kafka.group.GroupLog.Change;
import io.frazil.log.Storage;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupLogTest {
    private final Storage storage = new ControlledDisk().storage();

    @Test
    void aFullLogRefusesOnlyNewKeys(@TempDir Path folder) {
        ByteBuffer known = ByteBuffer.wrap(new byte[] {1});
        List<Change> another = List.of(new Change(ByteBuffer.wrap(new byte[] {2}), ByteBuffer.allocate(1)));
        try (GroupLog log = new GroupLog(storage, folder, 100)) {
            log.write(List.of(new Change(known, ByteBuffer.allocate(100))));
            assertThatThrownBy(() -> log.write(another)).hasMessageContaining("limit of 100 bytes");
            log.write(List.of(new Change(known, ByteBuffer.allocate(101))));
            log.write(List.of(new Change(known, null)));
            log.write(another);
            assertThat(log.contents()).isEqualTo(another);
        }
    }

    @Test
    void aFlippedByteInTheLastOffsetsIsNamed(@TempDir Path folder) throws IOException {
        try (GroupLog log = new GroupLog(storage, folder, 1000)) {
            log.write(List.of(new Change(ByteBuffer.allocate(1), ByteBuffer.allocate(100))));
        }
        Path segment = folder.resolve(storage.list(folder).get(0));
        byte[] content = Files.readAllBytes(segment);
        content[content.length / 2] ^= 1;
        Files.write(segment, content);

        assertThatThrownBy(() -> new GroupLog(storage, folder, 1000)).hasMessageContaining(segment + "\" is damaged");
    }

    @Test
    void keepsTheLastValueOfEachKeyInOrderAndInBoundedSpace(@TempDir Path folder) {
        Random chance = new Random(1);
        List<Change> expected = new ArrayList<>();
        for (int opening = 0; opening < 8; opening++) {
            try (GroupLog log = new GroupLog(storage, folder, Long.MAX_VALUE)) {
                assertThat(log.contents()).isEqualTo(expected);
                for (int write = 0; write < 30; write++) {
                    byte[] value = new byte[chance.nextInt(60_000)];
                    chance.nextBytes(value);
                    Change change = new Change(
                            ByteBuffer.wrap(new byte[] {(byte) chance.nextInt(10)}),
                            chance.nextInt(4) == 0 ? null : ByteBuffer.wrap(value));
                    log.write(List.of(change));
                    expected.removeIf(earlier -> earlier.key().equals(change.key()));
                    if (change.value() != null) {
                        expected.add(change);
                    }
                }
            }
        }
        assertThat(Arrays.stream(folder.toFile().listFiles())
                        .mapToLong(File::length)
                        .sum())
                .isLessThan(2 * GroupLog.LEAST_COMPACTED_BYTES);
    }
}
