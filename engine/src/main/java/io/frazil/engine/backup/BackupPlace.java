package io.frazil.engine.backup;

import com.google.common.io.ByteStreams;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.files.StoreFolder;
import io.frazil.log.Storage;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipException;

/** The folder, on the local disk or in S3, of one backup: its parts, and a manifest that is written last. */
public final class BackupPlace {
    private static final String MANIFEST = "frazil-backup.manifest";
    private static final long PART_BYTES = 1L << 30;
    private static final int MOST_MANIFEST_BYTES = 64 << 20;
    private static final int BUFFER_BYTES = 256 << 10;

    /** What a file system puts in a folder by itself. */
    private static final Set<String> HARMLESS = Set.of("lost+found", ".DS_Store");

    private final StoreFolder folder;
    private final long partBytes;

    /** What gives the zip stream of a {@link FolderImage}. */
    public interface Source {
        /** Writes all of it, or throws. */
        void writeTo(OutputStream out) throws IOException;
    }

    public BackupPlace(StoreFolder folder) {
        this(folder, PART_BYTES);
    }

    BackupPlace(StoreFolder folder, long partBytes) {
        this.folder = folder;
        this.partBytes = partBytes;
    }

    /** Stores a backup in a place that is empty. If that fails, it takes back what it has written. */
    public BackupManifest write(Source source, Instant now) throws IOException {
        checkHoldsOnly(List.of());
        PartWriter parts = new PartWriter(folder, partBytes);
        try {
            source.writeTo(parts);
            BackupManifest manifest = new BackupManifest(
                    BackupManifest.FORMAT, now.truncatedTo(ChronoUnit.SECONDS).toString(), parts.finish());
            checkHoldsOnly(parts.names());
            folder.write(MANIFEST, manifest.encode());
            return manifest;
        } catch (IOException | RuntimeException e) {
            parts.abandon(e);
            throw e;
        }
    }

    /** The manifest, if the backup was finished and this version can read it. */
    public BackupManifest manifest() throws IOException {
        List<String> names = folder.list();
        if (!names.contains(MANIFEST)) {
            boolean begun = names.stream().anyMatch(PartWriter::isPart);
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    begun
                            ? "the backup in \"" + folder + "\" was not finished: it has no manifest"
                            : "there is no backup in \"" + folder + "\"");
        }
        BackupManifest manifest;
        try (InputStream in = folder.read(MANIFEST)) {
            manifest = BackupManifest.decode(in.readNBytes(MOST_MANIFEST_BYTES), folder.toString());
        }
        for (BackupManifest.Part part : manifest.parts()) {
            if (!names.contains(part.name())) {
                throw damaged(folder.toString(), part.name() + " is missing");
            }
        }
        return manifest;
    }

    /** Makes the backup's files in an empty folder, and checks every byte. After a failure they must not be used. */
    public void unpack(BackupManifest manifest, Path target, Storage storage) throws IOException {
        try (InputStream parts = new BufferedInputStream(new PartReader(folder, manifest.parts()), BUFFER_BYTES)) {
            try {
                FolderImage.unpack(parts, target, storage);
            } catch (ZipException | EOFException | IllegalArgumentException e) {
                // The checksum at the end of the part says best what is wrong.
                ByteStreams.exhaust(parts);
                throw new SqlException(
                        SqlState.DATA_CORRUPTED, "the backup in \"" + folder + "\" cannot be read: " + e, e);
            }
        }
    }

    static SqlException damaged(String place, String reason) {
        return new SqlException(SqlState.DATA_CORRUPTED, "the backup in \"" + place + "\" is damaged: " + reason);
    }

    private void checkHoldsOnly(List<String> own) {
        List<String> names = folder.list();
        if (!names.stream().allMatch(name -> own.contains(name) || HARMLESS.contains(name))) {
            throw new SqlException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "\"" + folder + "\" "
                                    + (names.contains(MANIFEST) ? "already holds a backup" : "is not empty"))
                    .withHint("Each backup needs a new or empty folder.");
        }
    }
}
