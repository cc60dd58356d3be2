package io.frazil.engine.backup;

import com.google.common.io.ByteStreams;
import io.frazil.iceberg.catalog.CatalogFile;
import io.frazil.iceberg.files.LocalFiles;
import io.frazil.log.DiskImage;
import io.frazil.log.FreezableDisk;
import io.frazil.log.Storage;
import io.frazil.store.Store;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** A data folder at one instant. Until it is closed, it keeps on the disk what the server deletes. */
public final class FolderImage implements Closeable {
    /** How the folder begins in which a restore keeps what it has replaced. */
    public static final String REPLACED = "replaced-";

    private static final String WAREHOUSE = "warehouse";
    private static final int BUFFER_BYTES = 256 << 10;

    /** What is not the database's, or is made anew by every start. All else is taken, whoever wrote it. */
    private static final Pattern LEFT_OUT =
            Pattern.compile("lock|scratch|lost\\+found|" + REPLACED + "[^/]*|spools/[^/]+/index");

    private final Path root;
    private final FreezableDisk disk;
    private final Path work;
    private final DiskImage image;

    /** By their names in the zip stream, where a folder's ends in a slash. */
    private final Map<String, Path> entries = new LinkedHashMap<>();

    private FolderImage(Path root, Path scratch, FreezableDisk disk) throws IOException {
        this.root = root;
        this.disk = disk;
        work = scratch.resolve("backup-" + UUID.randomUUID());
        image = disk.newImage(work);
    }

    /**
     * Holds up all writes for as long as it takes to link the files outside the warehouse.
     *
     * @param disk through which everything in the folder is written, but for the store, which must keep its checkpoint
     *     meanwhile, and the warehouse, whose files are at least deleted through it
     */
    public static FolderImage take(Path root, Path scratch, FreezableDisk disk) throws IOException {
        FolderImage taken = new FolderImage(root, scratch, disk);
        try {
            taken.addAll();
            return taken;
        } catch (IOException | RuntimeException e) {
            taken.close();
            throw e;
        }
    }

    /** The catalog names only files that are whole, so the many files of the warehouse can be linked afterwards. */
    private void addAll() throws IOException {
        Path warehouse = root.resolve(WAREHOUSE);
        if (Files.exists(warehouse.resolve(CatalogFile.NAME))) {
            // The first use of SQLite loads its library, which is better done while writes go on.
            CatalogFile.copy(warehouse, work.resolve("trial"));
        }
        disk.withoutDeletions(() -> {
            disk.withoutChanges(() -> {
                addChildren(root);
                addCatalog(warehouse);
            });
            if (Files.exists(warehouse)) {
                addChildren(warehouse);
            }
        });
    }

    private void addCatalog(Path warehouse) throws IOException {
        if (Files.exists(warehouse.resolve(CatalogFile.NAME))) {
            Path copy = work.resolve(CatalogFile.NAME);
            CatalogFile.copy(warehouse, copy);
            addFile(WAREHOUSE + "/" + CatalogFile.NAME, copy);
        }
    }

    private void addChildren(Path folder) throws IOException {
        for (String child : disk.list(folder)) {
            Path path = folder.resolve(child);
            String name = root.relativize(path).toString();
            if (isLeftOut(name, child)) {
                continue;
            }
            if (Files.isDirectory(path)) {
                entries.put(name + "/", path);
                addChildren(path);
            } else {
                addFile(name, path);
            }
        }
    }

    private static boolean isLeftOut(String name, String last) {
        return LEFT_OUT.matcher(name).matches()
                || name.equals(WAREHOUSE)
                || (name.equals(WAREHOUSE + "/" + last) && CatalogFile.isPart(last))
                || (name.equals("store/" + last) && !Store.isCheckpoint(last));
    }

    private void addFile(String name, Path file) throws IOException {
        image.add(file);
        entries.put(name, file);
    }

    /** Writes it as a zip stream, and leaves {@code out} open. */
    public void writeTo(OutputStream out) throws IOException {
        ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out, BUFFER_BYTES));
        zip.setLevel(Deflater.NO_COMPRESSION);
        for (Map.Entry<String, Path> entry : entries.entrySet()) {
            zip.putNextEntry(new ZipEntry(entry.getKey()));
            if (!entry.getKey().endsWith("/")) {
                image.copy(entry.getValue(), zip);
            }
        }
        zip.finish();
        zip.flush();
    }

    /** Reads all of what {@link #writeTo} wrote, and makes its files durably in an empty folder. */
    public static void unpack(InputStream in, Path folder, Storage storage) throws IOException {
        LocalFiles files = new LocalFiles(storage);
        ZipInputStream zip = new ZipInputStream(in);
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            Path path = folder.resolve(entry.getName()).normalize();
            if (!path.startsWith(folder)) {
                throw new ZipException("it has a file outside the data folder");
            }
            if (entry.isDirectory()) {
                storage.createFolder(path);
            } else {
                try (OutputStream out = files.output(path.toString())) {
                    zip.transferTo(out);
                }
            }
        }
        ByteStreams.exhaust(in);
    }

    @Override
    public void close() throws IOException {
        image.close();
    }
}
