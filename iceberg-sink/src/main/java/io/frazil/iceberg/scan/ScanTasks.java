package io.frazil.iceberg.scan;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;

/** Plans Iceberg's scans on the calling thread, since its own pool costs more than it saves. */
public final class ScanTasks {
    private ScanTasks() {}

    /** Gives each data file that the scan reads, with its deletes. */
    public static void forEach(TableScan scan, Consumer<FileScanTask> action) {
        try (CloseableIterable<FileScanTask> tasks =
                scan.planWith(MoreExecutors.newDirectExecutorService()).planFiles()) {
            for (FileScanTask task : tasks) {
                action.accept(task);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
