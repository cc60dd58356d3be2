package io.frazil.kafka.decode;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.StructMembers;
import io.frazil.core.batch.Workspace;
import io.frazil.core.plan.Picks;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.source.BadRecord;
import io.frazil.kafka.source.Change;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.DecodedBatch.State;
import io.frazil.kafka.source.SentRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/**
 * The rows of some records, with null for a bad value. Readers that use no column with a bad value share the columns;
 * the others get a copy without those rows.
 */
final class DecodedRows implements DecodedBatch, AutoCloseable {
    private final Workspace workspace;
    private final Batch all;
    /** By pick, the fields of structs that are decoded on their own. Such a struct's column stays empty. */
    private final Map<Integer, Column> decodedFields = new HashMap<>();
    /** By pick, other fields, which are taken out of their structs when they are asked for. */
    private final Map<Integer, Column> takenFields = new HashMap<>();

    private final Map<Integer, Column> filtered = new HashMap<>();
    private final Column filteredWeights;
    private final BitSet[] bad;
    private final BitSet[] missing;
    private final BitSet[] unchanged;
    private final BitSet withBadValue = new BitSet();
    private final BitSet leftOut = new BitSet();
    private final BitSet unwanted = new BitSet();
    private long[] offsets = new long[16];
    private Change[] changes = new Change[16];
    private @Nullable RecordCopies copies;
    private @Nullable IntFunction<SentRecord> recordOfRow;
    private List<BadRecord> badRecords = new ArrayList<>();
    private int partition;

    DecodedRows(List<Field> fields, BufferAllocator allocator) {
        workspace = new Workspace(allocator);
        all = workspace.newBatch(Field.types(fields));
        filteredWeights = workspace.newColumn(SqlType.INT8);
        bad = setForEach(fields);
        missing = setForEach(fields);
        unchanged = setForEach(fields);
    }

    private static BitSet[] setForEach(List<Field> fields) {
        return fields.stream().map(field -> new BitSet(0)).toArray(BitSet[]::new);
    }

    @Override
    public Batch rows(int[] picks) {
        unwanted.clear();
        unwanted.or(leftOut);
        Column[] columns = new Column[picks.length];
        for (int i = 0; i < picks.length; i++) {
            unwanted.or(bad[Picks.column(picks[i])]);
            columns[i] = Picks.isField(picks[i]) ? field(picks[i]) : all.column(picks[i]);
        }
        if (unwanted.isEmpty()) {
            return Batch.of(columns, all.weights());
        }
        for (int i = 0; i < picks.length; i++) {
            columns[i] = copyWanted(columns[i], filtered.computeIfAbsent(picks[i], this::newColumn));
        }
        return Batch.of(columns, copyWanted(all.weights(), filteredWeights));
    }

    private Column field(int pick) {
        Column values = decodedFields.get(pick);
        if (values == null) {
            values = takenFields.computeIfAbsent(pick, this::newColumn);
            values.clear();
            new StructMembers(Picks.field(pick), values.isWord())
                    .append(all.column(Picks.column(pick)), 0, all.size(), values);
        }
        return values;
    }

    private Column copyWanted(Column from, Column to) {
        to.clear();
        for (int row = unwanted.nextClearBit(0); row < all.size(); row = unwanted.nextClearBit(row + 1)) {
            to.appendFrom(from, row);
        }
        return to;
    }

    private Column newColumn(int pick) {
        SqlType type = all.column(Picks.column(pick)).type();
        return workspace.newColumn(
                Picks.isField(pick) ? type.fields().get(Picks.field(pick)).type() : type);
    }

    /** The column to which a decoder appends one field of a struct, in place of the whole. */
    Column decodedField(int column, int field) {
        return decodedFields.computeIfAbsent(Picks.ofField(column, field), this::newColumn);
    }

    @Override
    public List<BadRecord> badRecords() {
        badRecords.sort(Comparator.comparingLong(BadRecord::offset).thenComparingInt(BadRecord::column));
        return badRecords;
    }

    @Override
    public Batch all() {
        return all;
    }

    @Override
    public long offset(int row) {
        return offsets[row];
    }

    @Override
    public Change change(int row) {
        return changes[row];
    }

    @Override
    public State state(int row, int column) {
        if (bad[column].get(row)) {
            return State.BAD;
        }
        if (unchanged[column].get(row)) {
            return State.UNCHANGED;
        }
        return missing[column].get(row) ? State.MISSING : State.GIVEN;
    }

    @Override
    public boolean hasBadValue(int row) {
        return withBadValue.get(row);
    }

    @Override
    public void reject(int row, int column, String reason) {
        badRecords.add(new BadRecord(
                partition, offsets[row], requireNonNull(recordOfRow).apply(row), column, reason));
        if (column == BadRecord.WHOLE_RECORD) {
            leaveOut(row);
        } else {
            spoil(row, column);
        }
    }

    @Override
    public void spoil(int row, int column) {
        mark(row, column, State.BAD);
    }

    @Override
    public void leaveOut(int row) {
        leftOut.set(row);
    }

    @Override
    public void close() {
        workspace.close();
    }

    void keepRecords() {
        copies = new RecordCopies();
        findRecordsBy(copies::get);
    }

    /** Sets what gives the record of a row that is rejected. */
    void findRecordsBy(IntFunction<SentRecord> finder) {
        recordOfRow = finder;
    }

    /** The number of rows and bad records together. */
    int size() {
        return all.size() + badRecords.size();
    }

    /** Notes a record that has no row, or a bad value in the row that is being added. */
    void addBad(long offset, SentRecord sent, int column, String reason) {
        badRecords.add(new BadRecord(partition, offset, sent, column, reason));
        if (column != BadRecord.WHOLE_RECORD) {
            mark(column, State.BAD);
        }
    }

    /** Notes a bad value in a row that has been ended. */
    void addBadValue(int row, SentRecord sent, int column, String reason) {
        badRecords.add(new BadRecord(partition, offsets[row], sent, column, reason));
        mark(row, column, State.BAD);
    }

    /** Says why the row that is being added has null in a column. */
    void mark(int column, State state) {
        mark(all.size(), column, state);
    }

    void mark(int row, int column, State state) {
        switch (state) {
            case MISSING -> missing[column].set(row);
            case UNCHANGED -> unchanged[column].set(row);
            case BAD -> {
                bad[column].set(row);
                withBadValue.set(row);
            }
            case GIVEN -> {}
        }
    }

    void endRow(Change change, BatchRecords record) {
        if (copies != null) {
            copies.add(record);
        }
        endRow(change, record.offset());
    }

    void endRow(Change change, long offset) {
        int row = all.size();
        if (row == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * row);
            changes = Arrays.copyOf(changes, 2 * row);
        }
        offsets[row] = offset;
        // A store of a reference costs the collector's barrier, and this one seldom changes.
        if (changes[row] != change) {
            changes[row] = change;
        }
        all.weights().appendLong(1);
    }

    /** Starts again, with records of a partition. */
    void clear(int newPartition) {
        partition = newPartition;
        all.clear();
        decodedFields.values().forEach(Column::clear);
        badRecords = new ArrayList<>();
        withBadValue.clear();
        leftOut.clear();
        for (int column = 0; column < bad.length; column++) {
            bad[column].clear();
            missing[column].clear();
            unchanged[column].clear();
        }
        if (copies != null) {
            copies.clear();
        }
    }
}
