package io.frazil.iceberg.files;

import java.util.List;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.PositionOutputStream;

/** Files by location. A call that returns is durable, and one that fails may have taken effect. Thread-safe. */
public interface FileStore {
    long UNKNOWN_LENGTH = -1;

    /** The end of the name of a file that {@link #createOnce} had not finished with. The name begins as its target's. */
    String STAGED = ".staged";

    /** A file that need not exist yet. Seeking in its streams is free. */
    InputFile input(String location, long length);

    /** Writes a file, or overwrites it. It is whole and durable once the stream has been closed. */
    PositionOutputStream output(String location);

    /** Makes a file appear whole, or returns false if it exists. Of several callers, exactly one succeeds. */
    boolean createOnce(String location, byte[] content);

    /** Replaces a file, so that a reader finds either the old content or the new. */
    void replace(String location, byte[] content);

    /** Deletes a file if it exists. */
    void delete(String location);

    /** The names of the files directly in {@code folder} that begin with {@code prefix}; none if it is missing. */
    List<String> list(String folder, String prefix);
}
