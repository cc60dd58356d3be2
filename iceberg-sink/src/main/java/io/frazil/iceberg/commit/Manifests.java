package io.frazil.iceberg.commit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;

/** Reads which files a manifest keeps alive. */
public final class Manifests {
    private Manifests() {}

    /** Gives the location of each data or delete file that is not marked as removed. */
    public static void forEachLiveFile(
            ManifestFile manifest, TableMetadata table, FileIO io, Consumer<String> locations) {
        if (!manifest.hasAddedFiles() && !manifest.hasExistingFiles()) {
            return;
        }
        try (ManifestReader<? extends ContentFile<?>> files = manifest.content() == ManifestContent.DATA
                ? ManifestFiles.read(manifest, io, table.specsById())
                : ManifestFiles.readDeleteManifest(manifest, io, table.specsById())) {
            files.select(List.of(DataFile.FILE_PATH.name())).forEach(file -> locations.accept(file.location()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
