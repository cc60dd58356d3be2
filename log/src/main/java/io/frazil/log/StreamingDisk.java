package io.frazil.log;

import static java.nio.file.StandardOpenOption.WRITE;

import com.sun.nio.file.ExtendedOpenOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** The machine's own file system, with every file a {@link StreamedFile}. */
final class StreamingDisk extends LocalDisk {
    private final RecentBlocks recent;

    StreamingDisk(long memoryBytes) {
        recent = new RecentBlocks(memoryBytes);
    }

    @Override
    public File openToWrite(Path file) throws IOException {
        File cached = super.openToWrite(file);
        try {
            if (RecentBlocks.PAGE_BYTES % Files.getFileStore(file).getBlockSize() != 0) {
                return cached;
            }
            return new StreamedFile(
                    file, cached, new LocalFile(file, Set.of(WRITE, ExtendedOpenOption.DIRECT)), recent);
        } catch (IOException | UnsupportedOperationException withoutDirectWrites) {
            return cached;
        }
    }

    @Override
    public File openToRead(Path file) {
        return new RecentFile(file, recent);
    }

    @Override
    public void rename(Path source, Path target) throws IOException {
        recent.forget(source);
        recent.forget(target);
        super.rename(source, target);
    }

    @Override
    public void delete(Path path) throws IOException {
        recent.forget(path);
        super.delete(path);
    }
}
