package io.frazil.iceberg.scan;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.History;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** One version of an Iceberg table's metadata, and the relation that is read from it. Thread-safe. */
public final class LakeTable {
    /** A column of the relation. Its field is found in files by id, whatever it is called by now. */
    public record Column(NestedField field, SqlType type) {}

    private final String description;
    private final Table table;
    private final List<Column> columns;
    private final SnapshotPins pins;
    private @Nullable SnapshotFiles last;
    private volatile boolean failed;

    /**
     * Reads nothing yet.
     *
     * @param description the table as messages name it
     * @param pins is told of each snapshot while it is being read
     */
    public LakeTable(String description, TableMetadata metadata, FileIO io, List<Column> columns, SnapshotPins pins) {
        this.description = description;
        this.columns = columns;
        this.pins = pins;
        table = new BaseTable(new StaticTableOperations(metadata, io, null), description, report -> {});
    }

    /** Reads some columns of what {@code history} asks for, whose version is a literal if it has one. */
    public BatchCursor scan(History history, int[] wanted, ScanResources resources) {
        Snapshot snapshot = history.version() == null
                ? table.currentSnapshot()
                : snapshotAt(((Expression.Literal) history.version()).value());
        if (history.subject() == History.Subject.SNAPSHOTS) {
            return MetadataRows.snapshots(table, wanted, resources.allocator());
        }
        if (snapshot == null) {
            return new LakeScan(types(), wanted, null, Tail.NONE, resources, () -> {});
        }
        if (history.subject() == History.Subject.ROWS && history.version() == null) {
            checkUnchanged(fields(wanted));
        }
        long id = snapshot.snapshotId();
        pins.pin(id);
        return history.subject() == History.Subject.FILES
                ? MetadataRows.files(this, snapshot, wanted, resources.allocator(), () -> pins.unpin(id))
                : new LakeScan(
                        types(), wanted, new LakeScan.Base(() -> this, id), Tail.NONE, resources, () -> pins.unpin(id));
    }

    public boolean hasSnapshot(long id) {
        return table.snapshot(id) != null;
    }

    /** Whether a read has failed, so that the way to its storage may be out of date. */
    public boolean hasFailed() {
        return failed;
    }

    /** The snapshot with an identifier, or the one that was current at a time. */
    private Snapshot snapshotAt(Datum version) {
        boolean byId = version.type().kind() == TypeKind.INT8;
        if (version.isNull()) {
            throw new SqlException(
                    SqlState.NULL_VALUE_NOT_ALLOWED,
                    "the " + (byId ? "version" : "time") + " to read must not be null");
        }
        long word = version.toCell().getLong();
        Snapshot found = byId ? table.snapshot(word) : currentAt(Math.floorDiv(word, 1000));
        if (found == null) {
            throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE,
                            description + " has no snapshot " + (byId ? "" : "as old as ")
                                    + TextForm.show(version, ZoneOffset.UTC))
                    .withHint(
                            "It may have expired. The relation's name followed by $snapshots lists those that are kept.");
        }
        return found;
    }

    private @Nullable Snapshot currentAt(long millis) {
        Long id = SnapshotUtil.nullableSnapshotIdAsOfTime(table, millis);
        return id == null ? ThinnedHistory.at(table, millis).orElse(null) : table.snapshot(id);
    }

    Table table() {
        return table;
    }

    List<NestedField> fields(int[] indexes) {
        return Arrays.stream(indexes).mapToObj(i -> columns.get(i).field()).toList();
    }

    synchronized SnapshotFiles files(long snapshotId) {
        if (last == null || last.snapshotId() != snapshotId) {
            last = new SnapshotFiles(table, table.snapshot(snapshotId));
        }
        return last;
    }

    /** A failure to read the table as users see it. */
    RuntimeException explain(RuntimeException failure) {
        failed = true;
        return failure instanceof OutOfMemoryException ? failure : LakeErrors.explain("read", description, failure);
    }

    /** Refuses columns that the table has dropped or widened since the relation was made, as its new rows would be wrong. */
    private void checkUnchanged(List<NestedField> fields) {
        for (NestedField field : fields) {
            for (NestedField part :
                    TypeUtil.indexById(Types.StructType.of(field)).values()) {
                Type now = table.schema().findType(part.fieldId());
                if (now == null
                        || (part.type().isPrimitiveType() && !part.type().equals(now))) {
                    throw new SqlException(
                                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                                    "column \"" + field.name() + "\" of " + description + " has been "
                                            + (now == null ? "dropped" : "given another type"))
                            .withHint("Drop the source and create it again.");
                }
            }
        }
    }

    private List<SqlType> types() {
        return columns.stream().map(Column::type).toList();
    }
}
