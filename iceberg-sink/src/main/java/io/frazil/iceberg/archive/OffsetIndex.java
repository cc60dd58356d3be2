package io.frazil.iceberg.archive;

import io.frazil.iceberg.decode.ParquetFooter;
import io.frazil.iceberg.decode.ParquetFooter.RowGroup;
import io.frazil.iceberg.decode.Projection;
import io.frazil.iceberg.scan.ScanTasks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;

/** Which row groups of one snapshot hold which offsets. Thread-safe. */
final class OffsetIndex {
    private static final int KEPT_FOOTERS = 32;

    private final Projection projection;
    private final List<IndexedFile> files = new ArrayList<>();
    private final Map<IndexedFile, List<Group>> footers = new LinkedHashMap<>(KEPT_FOOTERS, 0.75f, true);

    record IndexedFile(InputFile input, Bounds bounds) {}

    record Group(InputFile input, RowGroup rows, Bounds bounds) {}

    OffsetIndex(Table table, Projection projection) {
        this.projection = projection;
        ScanTasks.forEach(table.newScan().includeColumnStats(), task -> {
            DataFile file = task.file();
            files.add(new IndexedFile(
                    table.io().newInputFile(file.location(), file.fileSizeInBytes()),
                    Bounds.of(file.lowerBounds(), file.upperBounds(), file.nullValueCounts())));
        });
        files.sort(Comparator.comparingLong(file -> file.bounds().firstOffset()));
    }

    Projection projection() {
        return projection;
    }

    /** The files that may hold some of a range, by their first offsets. */
    List<IndexedFile> files(int partition, long from, long to) {
        return files.stream()
                .filter(file -> file.bounds().overlaps(partition, from, to))
                .toList();
    }

    List<Group> groups(int partition, long from, long to) {
        return files(partition, from, to).stream()
                .flatMap(file -> groups(file).stream())
                .filter(group -> group.bounds().overlaps(partition, from, to))
                .toList();
    }

    List<Group> groups(IndexedFile file) {
        synchronized (footers) {
            List<Group> kept = footers.get(file);
            if (kept != null) {
                return kept;
            }
        }
        List<Group> groups = readFooter(file.input());
        synchronized (footers) {
            footers.put(file, groups);
            if (footers.size() > KEPT_FOOTERS) {
                footers.remove(footers.keySet().iterator().next());
            }
        }
        return groups;
    }

    private List<Group> readFooter(InputFile input) {
        try (SeekableInputStream stream = input.newStream()) {
            List<Group> groups = new ArrayList<>();
            for (RowGroup rows : ParquetFooter.read(stream, input.getLength()).rowGroups()) {
                Metrics metrics = rows.metrics(projection);
                groups.add(new Group(
                        input,
                        rows,
                        Bounds.of(metrics.lowerBounds(), metrics.upperBounds(), metrics.nullValueCounts())));
            }
            return groups;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
