package io.frazil.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DiskImageTest {
    private final FreezableDisk disk = new FreezableDisk(new LocalDisk());

    @TempDir
    Path folder;

    @Test
    void keepsAFileThroughWritesAndCutsAnywhere() throws IOException {
        Random random = new Random(1);
        byte[] content = new byte[700_000];
        random.nextBytes(content);
        Path path = Files.write(folder.resolve("file"), content);
        try (Disk.File file = disk.streaming(1 << 20).openToWrite(path);
                DiskImage image = disk.newImage(folder.resolve("image"))) {
            disk.withoutChanges(() -> image.add(path));
            for (int offset = content.length + 10; offset >= 0; offset -= 1 + random.nextInt(150_000)) {
                if (random.nextBoolean()) {
                    file.truncate(offset);
                } else {
                    file.write(ByteBuffer.allocate(1 + random.nextInt(100_000)), offset);
                }
                file.sync();
                assertThat(read(image, path)).isEqualTo(content);
            }
        }
        assertThat(folder.resolve("image")).doesNotExist();
    }

    @Test
    void keepsFilesThatAreReplacedOrDeleted() throws IOException {
        Path replaced = Files.writeString(folder.resolve("replaced"), "old");
        Path deleted = Files.writeString(folder.resolve("deleted"), "gone");
        try (DiskImage image = disk.newImage(folder.resolve("image"))) {
            image.add(replaced);
            image.add(deleted);
            new Storage(disk, failure -> {}).writeFile(replaced, 1, new byte[100]);
            disk.delete(deleted);

            assertThat(read(image, replaced)).asString(UTF_8).isEqualTo("old");
            assertThat(read(image, deleted)).asString(UTF_8).isEqualTo("gone");
        }
    }

    private static byte[] read(DiskImage image, Path file) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        image.copy(file, out);
        return out.toByteArray();
    }
}
