package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.KeyForm;
import io.frazil.core.plan.SortKey;
import io.frazil.core.state.KeySelection;
import io.frazil.core.type.SqlType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The keys that one transaction's rows have in a unique index. The index itself follows only at the commit, so a key is
 * taken if it is here, or if the index has it for a row that the transaction has not changed.
 */
public final class UniqueKeys {
    private final IndexLayout layout;
    private final RowKeys relationKeys;
    private final int[] columns;
    private final KeyForm[] forms;

    /** Each change has, in place of a row, that row's key in the table. */
    private final WriteHistory history;

    private final WriteHistory tableHistory;
    private final Bytes key = new Bytes();
    private final Bytes change = new Bytes();
    private final Bytes holder = new Bytes();
    private final Bytes ownKey = new Bytes();

    UniqueKeys(IndexLayout layout, WriteHistory history, WriteHistory tableHistory) {
        this.layout = layout;
        this.history = history;
        this.tableHistory = tableHistory;
        columns = layout.order().stream().mapToInt(SortKey::column).toArray();
        forms = layout.order().stream()
                .map(column -> KeyForm.of(typeOf(column.column()), column.descending(), column.nullsFirst()))
                .toArray(KeyForm[]::new);
        relationKeys = new RowKeys(layout.relationKey(), this::typeOf);
    }

    /** The key in the table of the row whose values a given one repeats, valid until the next call; or null. */
    public @Nullable Bytes holder(Batch rows, int row, IndexVersion committed) {
        if (!readKey(rows, row)) {
            return null;
        }
        return isHeld() ? WritePart.rowOf(change, holder) : committedHolder(key, committed);
    }

    /** Notes that a whole row of the table was added or, if {@code weight} is negative, removed. */
    public void record(Batch rows, int row, int weight) {
        if (!readKey(rows, row)) {
            return;
        }
        relationKeys.of(rows, row, ownKey);
        if (weight > 0 || (isHeld() && WritePart.rowOf(change, change).contentEquals(ownKey))) {
            history.add(key, change.clear().appendSignedVarint(weight).append(ownKey));
        }
    }

    /** Whether no row that another transaction has committed has one of these keys. */
    public boolean appliesTo(IndexVersion committed) {
        for (NetWrites written = history.net(); written.next(); ) {
            if (!written.isDeletion() && committedHolder(written.key(), committed) != null) {
                return false;
            }
        }
        return true;
    }

    /**
     * Looks among the committed rows that the transaction has not changed for one that repeats another.
     *
     * @param repeated is empty, and takes the columns that the index holds of that row
     */
    public boolean findRepeated(IndexVersion committed, Batch repeated) {
        Bytes previous = new Bytes();
        try (Layer entries = committed.entries().scan(KeyRange.ALL, TableWrites.Visible.NONE)) {
            while (entries.next()) {
                if (isChanged(IndexKeys.relationKey(entries.key(), holder))) {
                    continue;
                }
                if (IndexKeys.declaredKey(entries.key(), key).contentEquals(previous)
                        && readUnlessNull(entries.key(), repeated)) {
                    return true;
                }
                previous.set(key);
            }
        }
        return false;
    }

    WriteHistory history() {
        return history;
    }

    private boolean readUnlessNull(Bytes entry, Batch held) {
        held.clear();
        RowForm.read(new ByteReader().reset(IndexKeys.appendRow(entry, change.clear())), held);
        held.endRow(1);
        return Arrays.stream(columns)
                .noneMatch(
                        column -> held.column(layout.columns().indexOf(column)).isNull(0));
    }

    private @Nullable Bytes committedHolder(Bytes wanted, IndexVersion committed) {
        if (committed.entries().isKnownEmpty()) {
            return null;
        }
        KeySelection.Span span = KeySelection.Span.startingWith(wanted.toArray());
        try (Layer entries =
                committed.entries().scan(new KeyRange(span.from(), span.to(), false), TableWrites.Visible.NONE)) {
            while (entries.next()) {
                if (!isChanged(IndexKeys.relationKey(entries.key(), holder))) {
                    return holder;
                }
            }
        }
        return null;
    }

    private boolean isHeld() {
        return history.newest(key, change) != WritePart.NONE && WritePart.adds(change);
    }

    private boolean isChanged(Bytes relationKey) {
        return tableHistory.newest(relationKey, change) != WritePart.NONE;
    }

    /** Returns false for a row with a null, which repeats no other. */
    private boolean readKey(Batch rows, int row) {
        key.clear();
        for (int i = 0; i < columns.length; i++) {
            if (rows.column(columns[i]).isNull(row)) {
                return false;
            }
            forms[i].write(rows.column(columns[i]), row, key);
        }
        return true;
    }

    private SqlType typeOf(int column) {
        return layout.types().get(layout.columns().indexOf(column));
    }
}
