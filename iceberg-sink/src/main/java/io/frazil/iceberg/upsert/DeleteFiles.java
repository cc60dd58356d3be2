package io.frazil.iceberg.upsert;

import io.frazil.iceberg.parquet.FileNames;
import io.frazil.iceberg.parquet.PositionDeleteFiles;
import io.frazil.iceberg.scan.FileScanner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.DVFileWriter;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.util.ContentFileUtil;

/**
 * The delete files that one commit adds, and the earlier ones whose positions they include. Each is for one data file,
 * and so goes with it.
 *
 * <p>In format 3 a data file has one deletion vector. In format 2 a new file takes in the earlier ones that are not much
 * larger, so a data file has few, and a large one is not written again for each small change.
 */
record DeleteFiles(List<DeleteFile> added, List<DeleteFile> replaced) {
    private static final long FEW_POSITIONS = 4096;

    /** Writes deletes for the rows that are marked in {@code files}, which take note of them. */
    static DeleteFiles write(Table table, List<IndexedFile> files) {
        DeleteFiles written = new DeleteFiles(new ArrayList<>(), new ArrayList<>());
        if (files.isEmpty()) {
            return written;
        }
        try (FileScanner scanner = new FileScanner(table)) {
            if (TableUtil.formatVersion(table) >= 3) {
                written.writeVectors(table, files, scanner);
            } else {
                files.forEach(file -> written.writeParquet(table, file, scanner));
            }
        }
        return written;
    }

    private void writeVectors(Table table, List<IndexedFile> files, FileScanner scanner) {
        Supplier<OutputFile> output = () -> table.io().newOutputFile(FileNames.newLocation(table, ".puffin"));
        DVFileWriter vectors = new BaseDVFileWriter(output, location -> null);
        Map<String, IndexedFile> byLocation = new HashMap<>();
        try (vectors) {
            for (IndexedFile file : files) {
                byLocation.put(file.location, file);
                // A vector hides every earlier position delete, so it must include them all.
                PositionDeleteIndex positions = takeIn(table, file, file.takeDoomed(), positionDeletes(file), scanner);
                vectors.delete(
                        file.location, positions, file.spec(table), file.file().partition());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (DeleteFile vector : vectors.result().deleteFiles()) {
            add(vector, Objects.requireNonNull(byLocation.get(vector.referencedDataFile())));
        }
    }

    private void writeParquet(Table table, IndexedFile file, FileScanner scanner) {
        PositionDeleteIndex doomed = file.takeDoomed();
        long count = doomed.cardinality();
        List<DeleteFile> small = new ArrayList<>();
        for (DeleteFile earlier : positionDeletes(file)) {
            if (ContentFileUtil.isFileScoped(earlier) && earlier.recordCount() <= Math.max(FEW_POSITIONS, 2 * count)) {
                small.add(earlier);
                count += earlier.recordCount();
            }
        }
        OutputFile output = table.io().newOutputFile(FileNames.newLocation(table, "-deletes.parquet"));
        PositionDeleteFiles.Written written =
                PositionDeleteFiles.write(output, file.location, takeIn(table, file, doomed, small, scanner));
        add(
                FileMetadata.deleteFileBuilder(file.spec(table))
                        .ofPositionDeletes()
                        .withFormat(FileFormat.PARQUET)
                        .withPath(output.location())
                        .withPartition(file.file().partition())
                        .withFileSizeInBytes(written.bytes())
                        .withMetrics(written.metrics())
                        .withReferencedDataFile(file.location)
                        .build(),
                file);
    }

    /** The positions of {@code doomed} and of {@code earlier}, which the file no longer needs. */
    private PositionDeleteIndex takeIn(
            Table table, IndexedFile file, PositionDeleteIndex doomed, List<DeleteFile> earlier, FileScanner scanner) {
        if (earlier.isEmpty()) {
            return doomed;
        }
        PositionDeleteIndex all = scanner.deletedPositions(file.task(table, earlier));
        all.merge(doomed);
        file.deletes.removeAll(earlier);
        earlier.stream().filter(ContentFileUtil::isFileScoped).forEach(replaced::add);
        return all;
    }

    private void add(DeleteFile deletes, IndexedFile file) {
        added.add(deletes);
        file.deletes.add(deletes);
    }

    /** Smallest first. */
    private static List<DeleteFile> positionDeletes(IndexedFile file) {
        return file.deletes.stream()
                .filter(deletes -> deletes.content() == FileContent.POSITION_DELETES)
                .sorted(Comparator.comparingLong(DeleteFile::recordCount))
                .toList();
    }
}
