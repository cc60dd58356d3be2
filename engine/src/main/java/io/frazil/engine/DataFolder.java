package io.frazil.engine;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.log.Storage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A data folder whose format this version can read, locked against other servers for as long as it is open. */
final class DataFolder implements AutoCloseable {
    /** The version of the folder's layout, and of every format in it that has no version of its own. */
    static final int FORMAT = 2;

    static final String FORMAT_FILE = "format";

    /** It is there from when a restore first changes the folder until that has finished. */
    static final String RESTORING_FILE = "restoring";

    private static final String LOCK_FILE = "lock";
    /** What a folder may hold before it is first used: a file system's own entries, and a start that was cut short. */
    static final Set<String> HARMLESS = Set.of("lost+found", ".DS_Store", LOCK_FILE, FORMAT_FILE + ".new");

    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");
    private static final Set<PosixFilePermission> PRIVATE_FILE = PosixFilePermissions.fromString("rw-------");
    private static final Set<PosixFilePermission> PASSABLE = PosixFilePermissions.fromString("rwx--x--x");

    private final Path root;
    private final FileChannel lock;

    private DataFolder(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    /** Opens a data folder, or makes one of a folder that is missing or empty. Any other folder is left untouched. */
    static DataFolder open(Path path, Storage storage, boolean forRestore) throws IOException {
        Path root = path.toAbsolutePath().normalize();
        if (!forRestore) {
            checkNotRestoring(root);
        }
        boolean isNew = !checkFormat(root, storage);
        if (isNew && !HARMLESS.containsAll(storage.list(root))) {
            throw neitherEmptyNorOurs(root);
        }
        DataFolder folder = lock(root, storage);
        try {
            folder.prepare(storage, isNew);
            return folder;
        } catch (IOException | RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    /** Only locks a folder, which is made if it is missing. */
    static DataFolder lock(Path root, Storage storage) throws IOException {
        storage.createFolder(root);
        return new DataFolder(root, lock(root));
    }

    /** Returns whether a folder has a format, and throws if this version cannot read that. */
    static boolean checkFormat(Path root, Storage storage) {
        return storage.readFile(root.resolve(FORMAT_FILE), FORMAT).isPresent();
    }

    static void checkNotRestoring(Path root) {
        if (Files.exists(root.resolve(RESTORING_FILE))) {
            throw new SqlException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "the restore of \"" + root + "\" has not finished")
                    .withHint("Wait for it, or run it again.");
        }
    }

    static SqlException neitherEmptyNorOurs(Path root) {
        return new SqlException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                        "\"" + root + "\" is neither empty nor a Frazil data folder")
                .withHint("Give --data-dir a new or empty folder.");
    }

    private void prepare(Storage storage, boolean isNew) throws IOException {
        // An earlier format is raised before anything else is written, so that an earlier version refuses the folder.
        storage.writeFile(root.resolve(FORMAT_FILE), FORMAT, new byte[0]);
        storage.delete(scratch());
        for (Path inner : List.of(scratch(), store(), journal(), topics(), feeds(), spools(), changes(), archives())) {
            storage.createFolder(inner);
        }
        keepPrivate(isNew);
        syncFolders(storage, root);
    }

    /** A killed process may have made or renamed what it had no time to fsync, and recovery is about to rely on it. */
    private static void syncFolders(Storage storage, Path folder) {
        storage.syncFolder(folder);
        for (String name : storage.list(folder)) {
            Path inner = folder.resolve(name);
            if (Files.isDirectory(inner, LinkOption.NOFOLLOW_LINKS) && Files.isWritable(inner)) {
                syncFolders(storage, inner);
            }
        }
    }

    /** The owner may let others pass through to the warehouse, so all else is closed to them on its own. */
    void keepPrivate(boolean isNew) throws IOException {
        List<Path> closed = new ArrayList<>();
        if (isNew || !PASSABLE.containsAll(Files.getPosixFilePermissions(root))) {
            closed.add(root);
        }
        try (Stream<Path> entries = Files.list(root)) {
            entries.filter(entry -> !entry.equals(warehouse())).forEach(closed::add);
        }
        UserPrincipal self = Files.getOwner(root.resolve(LOCK_FILE));
        for (Path path : closed) {
            if (Files.getOwner(path).equals(self)) {
                Files.setPosixFilePermissions(path, Files.isDirectory(path) ? PRIVATE : PRIVATE_FILE);
            }
        }
    }

    private static FileChannel lock(Path root) throws IOException {
        FileChannel channel = FileChannel.open(root.resolve(LOCK_FILE), CREATE, WRITE);
        try {
            if (channel.tryLock() != null) {
                return channel;
            }
        } catch (OverlappingFileLockException e) {
            // Closing this channel would also release the lock that this process holds through another.
            throw inUse(root);
        }
        channel.close();
        throw inUse(root);
    }

    private static SqlException inUse(Path root) {
        return new SqlException(SqlState.OBJECT_IN_USE, "data folder \"" + root + "\" is in use by another server")
                .withHint("Stop that server, or give this one another --data-dir.");
    }

    Path root() {
        return root;
    }

    Path store() {
        return root.resolve("store");
    }

    Path journal() {
        return root.resolve("journal");
    }

    Path topics() {
        return root.resolve("topics");
    }

    Path archives() {
        return root.resolve("archives");
    }

    /** The local copies of outside topics. */
    Path feeds() {
        return root.resolve("feeds");
    }

    Path spools() {
        return root.resolve("spools");
    }

    /** The changes that are kept for subscribers. */
    Path changes() {
        return root.resolve("changes");
    }

    Path warehouse() {
        return root.resolve("warehouse");
    }

    /** Emptied at every start. */
    Path scratch() {
        return root.resolve("scratch");
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
