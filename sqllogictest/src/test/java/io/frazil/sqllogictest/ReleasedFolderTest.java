package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReleasedFolderTest {
    static Stream<Path> folders() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("src/test/folders"))) {
            return folders.sorted().toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("folders")
    void opensWholeAndGoesOn(Path folder) throws Exception {
        try (Target frazil = EmbeddedFrazil.openKept(folder.resolve("folder.zip"))) {
            assertThat(Runner.check(Script.read(folder.resolve("read.slt")), frazil))
                    .isEmpty();
        }
    }
}
