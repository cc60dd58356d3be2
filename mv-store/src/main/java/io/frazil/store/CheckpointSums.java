package io.frazil.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * The list of a checkpoint's files, with their checksums. RocksDB checks each block of a table file as it reads it, but
 * takes damage at the end of its own list of those files for a torn write, and would open an earlier state.
 *
 * <p>It is text: the checksum of all that follows, the version, and a line for each file.
 */
final class CheckpointSums {
    private static final String FILE = "checksums";
    private static final String VERSION = "1";

    private CheckpointSums() {}

    static void write(Path checkpoint, List<Path> files) throws IOException {
        StringBuilder lines = new StringBuilder(VERSION);
        for (Path file : files) {
            lines.append('\n').append(file.getFileName()).append(' ').append(fingerprint(file));
        }
        Files.writeString(checkpoint.resolve(FILE), checksum(lines.toString()) + "\n" + lines, CREATE_NEW, SYNC);
    }

    /** Throws if a file is not as it was written. A checkpoint of the first folder format has no list. */
    static void verify(Path checkpoint) throws IOException {
        Path list = checkpoint.resolve(FILE);
        if (!Files.exists(list)) {
            return;
        }
        String[] parts = new String(Files.readAllBytes(list), UTF_8).split("\n", 2);
        if (parts.length < 2 || !parts[0].equals(checksum(parts[1]))) {
            throw damaged(list, "its checksum is wrong");
        }
        List<String> lines = parts[1].lines().toList();
        if (!lines.get(0).equals(VERSION)) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "file \"" + list + "\" has format " + lines.get(0) + ", which needs a later version of Frazil");
        }
        for (String line : lines.subList(1, lines.size())) {
            String[] entry = line.split(" ", 2);
            Path file = checkpoint.resolve(entry[0]);
            if (!Files.exists(file)) {
                throw damaged(file, "it is missing");
            }
            if (!entry[1].equals(fingerprint(file))) {
                throw damaged(file, "its size or checksum is wrong");
            }
        }
    }

    /** Table files have only their size here, since reading them all would make a checkpoint as slow as they are large. */
    private static String fingerprint(Path file) throws IOException {
        String size = Long.toString(Files.size(file));
        return file.toString().endsWith(".sst") ? size : size + " " + checksum(Files.readAllBytes(file));
    }

    private static String checksum(String text) {
        return checksum(text.getBytes(UTF_8));
    }

    private static String checksum(byte[] content) {
        CRC32C checksum = new CRC32C();
        checksum.update(content);
        return Long.toHexString(checksum.getValue());
    }

    private static SqlException damaged(Path file, String reason) {
        return new SqlException(SqlState.DATA_CORRUPTED, "file \"" + file + "\" is damaged: " + reason);
    }
}
