package io.frazil.engine.backup;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import io.frazil.engine.backup.BackupManifest.Part;
import io.frazil.iceberg.files.StoreFolder;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A backup's parts as one stream, which throws at the end of a part that is not as it was written. */
final class PartReader extends InputStream {
    private final StoreFolder folder;
    private final Queue<Part> unread;
    private @Nullable HashingInputStream part;

    PartReader(StoreFolder folder, List<Part> parts) {
        this.folder = folder;
        unread = new ArrayDeque<>(parts);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        while (!unread.isEmpty()) {
            Part expected = unread.element();
            if (part == null) {
                part = new HashingInputStream(Hashing.sha256(), folder.read(expected.name()));
            }
            int count = part.read(target, offset, length);
            if (count >= 0) {
                return count;
            }
            if (!part.hash().toString().equals(expected.sha256())) {
                throw BackupPlace.damaged(folder.toString(), "the checksum of " + expected.name() + " is wrong");
            }
            close();
            unread.remove();
        }
        return -1;
    }

    @Override
    public void close() throws IOException {
        if (part != null) {
            part.close();
            part = null;
        }
    }
}
