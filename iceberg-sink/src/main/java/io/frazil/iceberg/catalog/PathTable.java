package io.frazil.iceberg.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.frazil.iceberg.files.FileStore;
import io.frazil.iceberg.files.TableFiles;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.inmemory.InMemoryOutputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A table whose current version is the highest {@code metadata/vN.metadata.json}. A commit creates the next one, which
 * only one writer can. {@code version-hint.text} is kept for other engines, and never trusted.
 */
final class PathTable implements TableOperations {
    private static final Logger LOG = LoggerFactory.getLogger(PathTable.class);
    private static final Pattern VERSION = Pattern.compile("v(\\d{1,9})(?:\\.gz)?\\.metadata\\.json(?:\\.gz)?");
    private static final String HINT = "version-hint.text";

    private final String folder;
    private final TableFiles files;
    private final FileStore store;
    private @Nullable TableMetadata current;
    private int version;

    PathTable(String tableFolder, TableFiles files) {
        folder = tableFolder + "/metadata";
        this.files = files;
        store = files.store(folder);
    }

    /** Reads the newest version, and returns false if there is none. */
    boolean load() {
        Optional<String> newest = newest(store.list(folder, "v"));
        newest.ifPresent(name -> {
            if (current == null || versionOf(name) != version) {
                current = TableMetadataParser.read(files, metadataFileLocation(name));
                version = versionOf(name);
            }
        });
        return newest.isPresent();
    }

    @Override
    public TableMetadata current() {
        return requireNonNull(current);
    }

    @Override
    public TableMetadata refresh() {
        if (!load()) {
            throw new NoSuchTableException("there is no table in %s", folder);
        }
        return current();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // as in Iceberg, the base must be the very object that was read
    public void commit(@Nullable TableMetadata base, TableMetadata changed) {
        // Old versions are deleted, so a base that is far behind could find its next name free again.
        List<String> names = store.list(folder, "v");
        if (base != current || newest(names).map(PathTable::versionOf).orElse(0) != version) {
            throw new CommitFailedException("the table in %s has changed", folder);
        }
        int next = version + 1;
        String location = metadataFileLocation("v" + next
                + TableMetadataParser.getFileExtension(changed.property(
                        TableProperties.METADATA_COMPRESSION, TableProperties.METADATA_COMPRESSION_DEFAULT)));
        InMemoryOutputFile content = new InMemoryOutputFile(location);
        TableMetadataParser.write(changed, content);
        if (!createVersion(location, content.toByteArray())) {
            throw new CommitFailedException("another writer has committed %s", location);
        }
        current = TableMetadataParser.read(content.toInputFile());
        version = next;
        tidy(base, changed, names);
    }

    @Override
    public FileIO io() {
        return files;
    }

    @Override
    public String metadataFileLocation(String fileName) {
        return folder + "/" + fileName;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(current().location(), current().properties());
    }

    private boolean createVersion(String location, byte[] content) {
        try {
            return store.createOnce(location, content);
        } catch (RuntimeException e) {
            throw new CommitStateUnknownException(e);
        }
    }

    /** The commit has landed, whatever fails here. */
    private void tidy(@Nullable TableMetadata base, TableMetadata changed, List<String> namesBefore) {
        try {
            store.replace(metadataFileLocation(HINT), Integer.toString(version).getBytes(UTF_8));
            namesBefore.stream()
                    .filter(name -> name.endsWith(FileStore.STAGED))
                    .forEach(name -> store.delete(metadataFileLocation(name)));
            CatalogUtil.deleteRemovedMetadataFiles(files, base, changed);
        } catch (RuntimeException e) {
            LOG.warn("could not tidy {} after a commit: {}", folder, e.getMessage());
        }
    }

    private static Optional<String> newest(List<String> names) {
        return names.stream().filter(name -> versionOf(name) > 0).max(Comparator.comparingInt(PathTable::versionOf));
    }

    private static int versionOf(String name) {
        Matcher matcher = VERSION.matcher(name);
        return matcher.matches() ? Integer.parseInt(matcher.group(1)) : 0;
    }
}
