package io.frazil.engine;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Vault;
import io.frazil.engine.backup.BackupManifest;
import io.frazil.engine.backup.BackupPlace;
import io.frazil.engine.backup.Finding;
import io.frazil.engine.backup.FolderImage;
import io.frazil.engine.backup.Reconciliation;
import io.frazil.log.FreezableDisk;
import io.frazil.log.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Backs up and restores a data folder that no server has open. Both fail with {@code OBJECT_IN_USE} if one has. */
public final class StoppedFolder {
    private static final String WAREHOUSE = "warehouse";

    private final EngineOptions options;
    private final Path root;
    private final FreezableDisk disk;
    private final Storage storage;

    public StoppedFolder(EngineOptions options) {
        this.options = options;
        root = options.dataFolder().toAbsolutePath().normalize();
        disk = new FreezableDisk(options.disk());
        storage = new Storage(disk, options.onFatal()::accept);
    }

    public static boolean isDataFolder(Path folder) {
        return Files.exists(folder.resolve(DataFolder.FORMAT_FILE));
    }

    /** Writes the zip stream of a {@link FolderImage}. */
    public void writeImage(OutputStream out) throws IOException {
        DataFolder.checkNotRestoring(root);
        if (!DataFolder.checkFormat(root, storage)) {
            throw new SqlException(SqlState.UNDEFINED_OBJECT, "\"" + root + "\" is not a Frazil data folder");
        }
        try (DataFolder folder = DataFolder.lock(root, storage)) {
            storage.delete(folder.scratch());
            storage.createFolder(folder.scratch());
            folder.keepPrivate(false);
            try (FolderImage image = FolderImage.take(root, folder.scratch(), disk)) {
                image.writeTo(out);
            }
        }
    }

    /**
     * Restores a backup, and reconciles it. The folder is changed only once all of the backup has been checked. From
     * then until the end no server opens it, and after a failure the restore can be run again.
     *
     * @param replaces whether a database in the folder may be moved aside. Its warehouse stays either way
     */
    public List<Finding> restore(BackupPlace place, boolean replaces, Set<String> sinksToStop, Vault vault)
            throws IOException {
        BackupManifest manifest = place.manifest();
        checkTakesRestore(replaces);
        List<Finding> findings = new ArrayList<>();
        try (DataFolder folder = DataFolder.lock(root, storage)) {
            Path unpacked = folder.scratch().resolve("restored");
            try {
                storage.delete(folder.scratch());
                storage.createFolder(unpacked);
                folder.keepPrivate(!isDataFolder(root));
                place.unpack(manifest, unpacked, storage);
                DataFolder.checkFormat(unpacked, storage);
                moveIn(unpacked, findings);
            } finally {
                storage.delete(folder.scratch());
            }
        }
        findings.addAll(Engine.reconcile(options, vault, new Reconciliation(sinksToStop)));
        storage.delete(root.resolve(DataFolder.RESTORING_FILE));
        return findings;
    }

    private void checkTakesRestore(boolean replaces) {
        if (Files.exists(root.resolve(DataFolder.RESTORING_FILE))) {
            return;
        }
        if (isDataFolder(root) && !replaces) {
            throw new SqlException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "\"" + root + "\" already holds a database")
                    .withHint("Give --data-dir a new or empty folder, or add --replace to move that database aside.");
        }
        if (!isDataFolder(root) && !contents().isEmpty()) {
            throw DataFolder.neitherEmptyNorOurs(root);
        }
    }

    /** The file that says that a restore is unfinished also says whether the warehouse was there before it. */
    private void moveIn(Path unpacked, List<Finding> findings) throws IOException {
        Path restoring = root.resolve(DataFolder.RESTORING_FILE);
        byte[] earlier = storage.readFile(restoring, DataFolder.FORMAT).orElse(null);
        boolean keepsWarehouse =
                earlier == null ? !storage.list(root.resolve(WAREHOUSE)).isEmpty() : earlier[0] == 1;
        if (earlier == null && isDataFolder(root)) {
            findings.add(new Finding("the database that was there is now in " + moveAside(), false));
        }
        storage.writeFile(restoring, DataFolder.FORMAT, new byte[] {(byte) (keepsWarehouse ? 1 : 0)});
        contents().forEach(name -> storage.delete(root.resolve(name)));
        if (keepsWarehouse) {
            storage.delete(unpacked.resolve(WAREHOUSE));
            findings.add(new Finding("the folder's warehouse is kept, in place of the backup's", false));
        } else {
            storage.delete(root.resolve(WAREHOUSE));
        }
        for (String name : storage.list(unpacked)) {
            disk.rename(unpacked.resolve(name), root.resolve(name));
        }
        storage.syncFolder(root);
    }

    /** The format file goes first, so that no server takes a part of the database for all of it. */
    private Path moveAside() throws IOException {
        String time = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-")
                .format(options.clock().instant().atOffset(ZoneOffset.UTC));
        Path aside = Files.createTempDirectory(root, FolderImage.REPLACED + time);
        disk.rename(root.resolve(DataFolder.FORMAT_FILE), aside.resolve(DataFolder.FORMAT_FILE));
        for (String name : contents()) {
            disk.rename(root.resolve(name), aside.resolve(name));
        }
        storage.syncFolder(aside);
        return aside;
    }

    /** The names in the folder that a restore replaces. */
    private List<String> contents() {
        Set<String> others =
                Set.of(WAREHOUSE, "scratch", DataFolder.RESTORING_FILE, DataFolder.RESTORING_FILE + ".new");
        return storage.list(root).stream()
                .filter(name -> !DataFolder.HARMLESS.contains(name) && !others.contains(name))
                .filter(name -> !name.startsWith(FolderImage.REPLACED))
                .toList();
    }
}
