package io.frazil.iceberg.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.frazil.core.error.SqlException;
import io.frazil.iceberg.files.Locations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.util.JsonUtil;

/**
 * A table whose files were moved or copied with their warehouse, while its metadata still names the old place.
 *
 * <p>Every snapshot keeps its identifier, its summary and its data files. Position deletes, manifests, their lists and
 * the metadata file are written again under new names, so the table is as it was until the catalog is given the new
 * metadata file. Nothing at the old place is read or written.
 */
final class MovedTable {
    private static final String REFERENCED_FILE = "referenced_data_file";

    private final FileIO io;
    private final Path oldRoot;
    private final Path root;
    private final String oldMetadata;
    private final Map<String, String> rewrittenManifests = new HashMap<>();
    private final Map<String, Map<Long, Long>> vectorOffsets = new HashMap<>();
    private final Set<String> replaced = new HashSet<>();

    private MovedTable(FileIO io, Path oldRoot, Path root, String oldMetadata) {
        this.io = io;
        this.oldRoot = oldRoot;
        this.root = root;
        this.oldMetadata = oldMetadata;
    }

    /** The table, if its metadata file is under {@code root} but {@code metadataLocation} says otherwise. */
    static Optional<MovedTable> find(String metadataLocation, Path root, FileIO io) {
        // The file's name is unique, so the end of its path that exists here shows where the warehouse began.
        Path file = Locations.localPath(metadataLocation);
        for (int kept = file.getNameCount() - 1; kept >= 0 && file.isAbsolute(); kept--) {
            if (Files.exists(root.resolve(file.subpath(kept, file.getNameCount())))) {
                Path oldRoot = kept == 0 ? file.getRoot() : file.getRoot().resolve(file.subpath(0, kept));
                return oldRoot.equals(root)
                        ? Optional.empty()
                        : Optional.of(new MovedTable(io, oldRoot, root, metadataLocation));
            }
        }
        return Optional.empty();
    }

    /** Writes metadata that names the new place, and returns the location of its metadata file. */
    String rewrite() {
        TableMetadata table = TableMetadataParser.read(io, moved(oldMetadata));
        replaced.add(moved(oldMetadata));
        table.previousFiles().forEach(previous -> replaced.add(moved(previous.file())));
        ObjectNode json = JsonUtil.parse(TableMetadataParser.toJson(table), ObjectNode.class::cast);
        json.remove("metadata-log");
        move(json, "location");
        move(json.path("properties"), TableProperties.WRITE_DATA_LOCATION);
        move(json.path("properties"), TableProperties.WRITE_METADATA_LOCATION);
        for (String statistics : List.of("statistics", "partition-statistics")) {
            json.path(statistics).forEach(file -> move(file, "statistics-path"));
        }
        for (JsonNode snapshot : json.path("snapshots")) {
            String list = JsonUtil.getString("manifest-list", snapshot);
            ((ObjectNode) snapshot).put("manifest-list", rewriteAvro(list, this::moveManifest));
        }
        String location = renamed(oldMetadata, ".metadata.json");
        TableMetadataParser.overwrite(TableMetadataParser.fromJson(json), io.newOutputFile(location));
        return location;
    }

    /** Deletes the files that {@link #rewrite} replaced, once the catalog has the new metadata file. */
    void deleteReplaced() {
        replaced.stream()
                .filter(location -> Locations.localPath(location).startsWith(root))
                .forEach(io::deleteFile);
    }

    private void moveManifest(GenericRecord listed) {
        String manifest = rewrittenManifests.computeIfAbsent(
                listed.get("manifest_path").toString(), location -> rewriteAvro(location, this::moveDataFile));
        listed.put("manifest_path", manifest);
        listed.put("manifest_length", io.newInputFile(manifest).getLength());
    }

    private void moveDataFile(GenericRecord entry) {
        GenericRecord file = (GenericRecord) entry.get("data_file");
        if (file.hasField("content") && file.get("content").equals(FileContent.POSITION_DELETES.id())) {
            moveDeletes(file);
        } else {
            file.put("file_path", moved(file.get("file_path").toString()));
        }
    }

    private void moveDeletes(GenericRecord file) {
        String location = file.get("file_path").toString();
        FileFormat format = FileFormat.fromString(file.get("file_format").toString());
        String copy = renamed(location, format.addExtension(""));
        file.put("file_path", copy);
        if (file.hasField(REFERENCED_FILE) && file.get(REFERENCED_FILE) != null) {
            file.put(REFERENCED_FILE, moved(file.get(REFERENCED_FILE).toString()));
        }
        for (String bounds : List.of("lower_bounds", "upper_bounds")) {
            if (file.get(bounds) instanceof List<?> byField) {
                byField.forEach(bound -> movePathBound((GenericRecord) bound));
            }
        }
        // An entry that only records a file's removal may outlive the file.
        if (io.newInputFile(moved(location)).exists()) {
            Map<Long, Long> offsets = vectorOffsets.computeIfAbsent(location, key -> copyDeletes(key, format, copy));
            file.put("file_size_in_bytes", io.newInputFile(copy).getLength());
            file.put("split_offsets", null);
            if (format == FileFormat.PUFFIN) {
                file.put("content_offset", offsets.get((Long) file.get("content_offset")));
            }
        }
    }

    private void movePathBound(GenericRecord bound) {
        if (bound.get("key").equals(MetadataColumns.DELETE_FILE_PATH.fieldId())) {
            String path = UTF_8.decode((ByteBuffer) bound.get("value")).toString();
            bound.put("value", UTF_8.encode(moved(path)));
        }
    }

    private Map<Long, Long> copyDeletes(String location, FileFormat format, String copy) {
        InputFile from = io.newInputFile(moved(location));
        replaced.add(from.location());
        io.deleteFile(copy); // an earlier attempt's
        try {
            if (format == FileFormat.PUFFIN) {
                return MovedDeletes.copyVectors(from, io.newOutputFile(copy), this::moved);
            }
            if (format != FileFormat.PARQUET) {
                throw SqlException.unsupported("moving a table that has position deletes in " + format);
            }
            MovedDeletes.copyPositions(from, io.newOutputFile(copy), this::moved);
            return Map.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Copies a manifest or a list with all its fields, whichever engine wrote it, and returns the copy's location. */
    private String rewriteAvro(String location, Consumer<GenericRecord> edit) {
        String copy = renamed(location, ".avro");
        try (DataFileStream<GenericRecord> in =
                        new DataFileStream<>(io.newInputFile(moved(location)).newStream(), new GenericDatumReader<>());
                DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
            in.getMetaKeys().stream()
                    .filter(key -> !DataFileWriter.isReservedMeta(key))
                    .forEach(key -> out.setMeta(key, in.getMeta(key)));
            out.setCodec(CodecFactory.deflateCodec(CodecFactory.DEFAULT_DEFLATE_LEVEL));
            out.create(in.getSchema(), io.newOutputFile(copy).createOrOverwrite());
            for (GenericRecord record : in) {
                edit.accept(record);
                out.append(record);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        replaced.add(moved(location));
        return copy;
    }

    private void move(JsonNode object, String field) {
        if (object.has(field)) {
            ((ObjectNode) object).put(field, moved(JsonUtil.getString(field, object)));
        }
    }

    private String moved(String location) {
        Path path = Locations.localPath(location);
        return path.startsWith(oldRoot) ? Locations.of(root.resolve(oldRoot.relativize(path))) : location;
    }

    /** A new name, the same in every attempt, that keeps what is before the first dash: a metadata file's version. */
    private String renamed(String location, String extension) {
        String here = moved(location);
        int name = here.lastIndexOf('/') + 1;
        return here.substring(0, Math.max(name, here.indexOf('-', name) + 1))
                + UUID.nameUUIDFromBytes(here.getBytes(UTF_8))
                + extension;
    }
}
