package io.frazil.engine.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.iceberg.files.StoreFolder;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class BackupPlaceTest {
    private static final String MANIFEST = "frazil-backup.manifest";

    private final Storage storage = new Storage(new LocalDisk(), failure -> {});
    private final byte[] content = new byte[1500];
    private Path folder;
    private Path restored;
    private BackupPlace place;

    @BeforeEach
    void choosePlace(@TempDir Path home) {
        new Random(1).nextBytes(content);
        folder = home.resolve("backup");
        restored = home.resolve("restored");
        place = new BackupPlace(StoreFolder.local(folder, storage), 500);
    }

    @Test
    void aBackupOfSeveralPartsIsPrivateAndComesBackWhole() throws IOException {
        assertThat(write("a/b").parts()).hasSizeGreaterThan(2);
        restore();

        assertThat(restored.resolve("a/b")).hasBinaryContent(content);
        assertThat(permissions(folder)).isEqualTo("rwx------");
        for (String name : storage.list(folder)) {
            assertThat(permissions(folder.resolve(name))).isEqualTo("rw-------");
        }
    }

    @Test
    void aChangedOrMissingByteIsNoticedAnywhere() throws IOException {
        write("file");
        for (String name : storage.list(folder)) {
            Path file = folder.resolve(name);
            byte[] whole = Files.readAllBytes(file);
            for (int at : List.of(0, whole.length / 2, whole.length - 1)) {
                byte[] changed = whole.clone();
                changed[at] ^= 1;
                for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, at))) {
                    Files.write(file, damaged);
                    assertThatThrownBy(this::restore).hasMessageContaining("is damaged");
                }
            }
            Files.delete(file);
            assertThatThrownBy(this::restore).hasMessageContaining(name.equals(MANIFEST) ? "not finished" : "missing");
            Files.write(file, whole);
        }
    }

    @Test
    void aLaterFormatIsRefused() throws IOException {
        Files.createDirectory(folder);
        Files.write(folder.resolve(MANIFEST), new BackupManifest(BackupManifest.FORMAT + 1, "", List.of()).encode());

        assertThatThrownBy(this::restore).hasMessageContaining("needs a later version");
    }

    @Test
    void noFileIsMadeOutsideTheFolder() throws IOException {
        write("../outside");

        assertThatThrownBy(this::restore).hasMessageContaining("outside the data folder");
        assertThat(restored.resolveSibling("outside")).doesNotExist();
    }

    @Test
    void aFailedBackupLeavesNothingAndAFinishedOneIsNotOverwritten() throws IOException {
        BackupPlace.Source cutShort = out -> {
            out.write(content);
            throw new IOException("cut short");
        };
        assertThatThrownBy(() -> place.write(cutShort, Instant.EPOCH)).hasMessage("cut short");
        assertThat(folder).isEmptyDirectory();

        write("file");
        assertThatThrownBy(() -> write("other")).hasMessageContaining("already holds a backup");
        Files.delete(folder.resolve(MANIFEST));
        assertThatThrownBy(() -> write("other")).hasMessageContaining("is not empty");
    }

    private BackupManifest write(String name) throws IOException {
        return place.write(
                out -> {
                    ZipOutputStream zip = new ZipOutputStream(out);
                    zip.putNextEntry(new ZipEntry(name));
                    zip.write(content);
                    zip.finish();
                },
                Instant.EPOCH);
    }

    private void restore() throws IOException {
        place.unpack(place.manifest(), restored, storage);
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
