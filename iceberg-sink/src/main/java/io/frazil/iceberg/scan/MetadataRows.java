package io.frazil.iceberg.scan;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.plan.History.Subject;
import io.frazil.core.value.Cell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/** The relations that describe a table. A batch is one snapshot, or the files of one manifest. */
final class MetadataRows implements BatchCursor {
    /** A value for each of a {@link Subject}'s columns: a number, a boolean, text or null. */
    private record Row(List<@Nullable Object> values) {
        static Row of(@Nullable Object... values) {
            return new Row(Arrays.asList(values));
        }
    }

    private final Supplier<Iterator<List<Row>>> opener;
    private final int[] columns;
    private final UnaryOperator<RuntimeException> explain;
    private final Runnable whenClosed;
    private final Workspace workspace;
    private final Batch batch;
    private final Cell cell = new Cell();
    private @Nullable Iterator<List<Row>> groups;
    private boolean closed;

    private MetadataRows(
            Subject subject,
            Supplier<Iterator<List<Row>>> opener,
            int[] columns,
            BufferAllocator allocator,
            UnaryOperator<RuntimeException> explain,
            Runnable whenClosed) {
        this.opener = opener;
        this.columns = columns;
        this.explain = explain;
        this.whenClosed = whenClosed;
        workspace = new Workspace(allocator);
        batch = workspace.newBatch(Arrays.stream(columns)
                .mapToObj(i -> subject.columns().get(i).type())
                .toList());
    }

    static BatchCursor snapshots(Table table, int[] columns, BufferAllocator allocator) {
        List<Snapshot> snapshots = new ArrayList<>();
        table.snapshots().forEach(snapshots::add);
        return new MetadataRows(
                Subject.SNAPSHOTS,
                () -> snapshots.stream()
                        .map(snapshot -> List.of(describe(snapshot, table)))
                        .iterator(),
                columns,
                allocator,
                UnaryOperator.identity(),
                () -> {});
    }

    static BatchCursor files(
            LakeTable lake, Snapshot snapshot, int[] columns, BufferAllocator allocator, Runnable whenClosed) {
        Table table = lake.table();
        return new MetadataRows(
                Subject.FILES,
                () -> snapshot.allManifests(table.io()).stream()
                        .map(manifest -> describe(manifest, table))
                        .iterator(),
                columns,
                allocator,
                lake::explain,
                whenClosed);
    }

    @Override
    public @Nullable Batch next() {
        try {
            if (groups == null) {
                groups = opener.get();
            }
            if (!groups.hasNext()) {
                return null;
            }
            batch.clear();
            for (Row row : groups.next()) {
                for (int i = 0; i < columns.length; i++) {
                    append(row.values().get(columns[i]), batch.column(i));
                }
                batch.endRow(1);
            }
            return batch;
        } catch (RuntimeException e) {
            throw explain.apply(e);
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            workspace.close();
            whenClosed.run();
        }
    }

    private void append(@Nullable Object value, Column column) {
        if (value == null) {
            column.appendNull();
        } else if (value instanceof Boolean flag) {
            column.appendBoolean(flag);
        } else if (value instanceof Number number) {
            column.appendLong(number.longValue());
        } else {
            Bytes text = Bytes.ofUtf8(value.toString());
            TextForm.of(column.type(), ZoneOffset.UTC).parse(text.array(), 0, text.length(), cell);
            column.append(cell);
        }
    }

    private static Row describe(Snapshot snapshot, Table table) {
        return Row.of(
                snapshot.timestampMillis() * 1000,
                snapshot.snapshotId(),
                snapshot.parentId(),
                snapshot.operation(),
                snapshot.manifestListLocation(),
                JsonUtil.mapper().valueToTree(SnapshotSummaries.of(snapshot)),
                snapshot.sequenceNumber(),
                snapshot.equals(table.currentSnapshot()));
    }

    private static List<Row> describe(ManifestFile manifest, Table table) {
        List<Row> rows = new ArrayList<>();
        PartitionSpec spec = requireNonNull(table.specs().get(manifest.partitionSpecId()));
        try (CloseableIterable<? extends ContentFile<?>> files = manifest.content() == ManifestContent.DATA
                ? ManifestFiles.read(manifest, table.io(), table.specs())
                : ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
            for (ContentFile<?> file : files) {
                rows.add(Row.of(
                        file.content().id(),
                        file.location(),
                        file.format(),
                        file.specId(),
                        spec.isPartitioned() ? spec.partitionToPath(file.partition()) : null,
                        file.recordCount(),
                        file.fileSizeInBytes(),
                        file.dataSequenceNumber()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }
}
