package io.frazil.iceberg.upkeep;

import io.frazil.iceberg.commit.OwnedTable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.ContentFileUtil;

/**
 * A compaction that is ready to commit.
 *
 * @param copies new files with the rows that {@code sources} had in the snapshot
 */
public record Rewrite(long snapshotId, List<FileScanTask> sources, List<DataFile> copies) {
    /** Commits it, and fails if a source has been removed, or has lost a row, since the snapshot. */
    public void commit(OwnedTable table) {
        List<DeleteFile> deletes =
                sources.stream().flatMap(source -> source.deletes().stream()).toList();
        table.commitSnapshot(Map.of(), owned -> update(owned, snapshotId, deletes));
    }

    /**
     * The update that swaps the files.
     *
     * @param checkedSnapshotId the last snapshot whose deletes are accounted for
     * @param deletes those of the sources in that snapshot. The ones that apply to other files too are kept
     */
    public RewriteFiles update(Table table, long checkedSnapshotId, Collection<DeleteFile> deletes) {
        // The copies are as old as their rows, so another engine's later equality deletes still apply to them.
        long sequenceNumber = sources.stream()
                .mapToLong(source -> source.file().dataSequenceNumber())
                .max()
                .orElseThrow();
        RewriteFiles update =
                table.newRewrite().validateFromSnapshot(checkedSnapshotId).dataSequenceNumber(sequenceNumber);
        sources.forEach(source -> update.deleteFile(source.file()));
        deletes.stream().filter(ContentFileUtil::isFileScoped).forEach(update::deleteFile);
        copies.forEach(update::addFile);
        return update;
    }
}
