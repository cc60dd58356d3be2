package io.frazil.engine.backup;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import io.frazil.engine.backup.BackupManifest.Part;
import io.frazil.iceberg.files.StoreFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into parts. Their names are its own, so it overwrites nothing even if another writes beside it. */
final class PartWriter extends OutputStream {
    private static final String SUFFIX = ".part";

    private final StoreFolder folder;
    private final long partBytes;
    private final UUID id = UUID.randomUUID();
    private final List<String> names = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private @Nullable HashingOutputStream part;
    private long written;

    PartWriter(StoreFolder folder, long partBytes) {
        this.folder = folder;
        this.partBytes = partBytes;
    }

    static boolean isPart(String name) {
        return name.endsWith(SUFFIX);
    }

    List<String> names() {
        return names;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] source, int offset, int length) throws IOException {
        if (part == null) {
            String name = String.format(Locale.ROOT, "%s-%06d%s", id, names.size(), SUFFIX);
            names.add(name);
            part = new HashingOutputStream(Hashing.sha256(), folder.create(name));
        }
        part.write(source, offset, length);
        written += length;
        if (written >= partBytes) {
            endPart();
        }
    }

    /** Makes the last part durable, and describes all. */
    List<Part> finish() throws IOException {
        endPart();
        return parts;
    }

    /** Deletes the parts, as far as that can be done after {@code failure}. */
    void abandon(Exception failure) {
        try {
            try {
                endPart();
            } finally {
                names.forEach(folder::delete);
            }
        } catch (IOException | RuntimeException e) {
            failure.addSuppressed(e);
        }
    }

    private void endPart() throws IOException {
        HashingOutputStream ended = part;
        if (ended != null) {
            part = null;
            ended.close();
            parts.add(
                    new Part(names.get(names.size() - 1), written, ended.hash().toString()));
            written = 0;
        }
    }
}
