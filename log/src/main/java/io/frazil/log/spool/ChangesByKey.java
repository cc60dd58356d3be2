package io.frazil.log.spool;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.KeyForm;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Nets an epoch's changes by key: for each key whose row differs, the row before the epoch and the row after it. It
 * sums entries that are where their key ends, the key and a row, and spills them by their keys.
 */
public final class ChangesByKey implements AutoCloseable {
    private static final int NO_ROW = -1;
    private static final int FIRST_KEYS = 64;
    private static final int MOST_KEPT_BYTES = 4 << 20;

    private final List<Field> columns;
    private final List<Integer> key;
    private final List<KeyForm> keyForms;
    private final Presence presence;
    private final NetChanges sums;
    private final Bytes entry = new Bytes();
    private final Bytes keyBytes = new Bytes();
    private final ByteReader reader = new ByteReader();
    private final Cell[] before;
    private final Cell[] after;

    /** The keys of the buckets that are being drained. By their numbers, where their rows are in {@link #heldRows}. */
    private final ByteDictionary heldKeys = new ByteDictionary();

    private int[] removed = new int[FIRST_KEYS];
    private int[] added = new int[FIRST_KEYS];
    private Bytes heldRows = new Bytes();

    /** Takes the change of one key. At least one of its rows is there, and both last only for the call. */
    @FunctionalInterface
    public interface Consumer {
        void accept(Cell @Nullable [] before, Cell @Nullable [] after);
    }

    /** Which keys have a row, over all epochs so far. */
    public interface Presence {
        /** For a key that is known to be unique, so that nothing need be remembered. */
        Presence TRUSTED = new Presence() {
            @Override
            public boolean add(Bytes key) {
                return true;
            }

            @Override
            public void remove(Bytes key) {}
        };

        /** Notes a key, in key form, and returns false if it was there already. */
        boolean add(Bytes key);

        void remove(Bytes key);
    }

    public ChangesByKey(
            List<Field> columns,
            List<Integer> key,
            Presence presence,
            Storage storage,
            Path scratchFolder,
            long memoryLimit) {
        this.columns = columns;
        this.key = key;
        this.presence = presence;
        keyForms = key.stream()
                .map(column -> KeyForm.ascending(columns.get(column).type()))
                .toList();
        sums = new NetChanges(storage, scratchFolder, memoryLimit, ChangesByKey::keyEnd);
        before = Stream.generate(Cell::new).limit(columns.size()).toArray(Cell[]::new);
        after = Stream.generate(Cell::new).limit(columns.size()).toArray(Cell[]::new);
    }

    public void add(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            entry.clear().appendInt(0);
            for (int i = 0; i < keyForms.size(); i++) {
                keyForms.get(i).write(batch.column(key.get(i)), row, entry);
            }
            Bytes.putInt(entry.array(), 0, entry.length());
            for (int column = 0; column < columns.size(); column++) {
                RowForm.write(batch.column(column), row, entry);
            }
            sums.add(entry, batch.weight(row));
        }
    }

    /** Hands over each changed key, and starts afresh. Raises a unique violation if a key now has two rows. */
    public void drainTo(Consumer consumer) {
        sums.drainTo(this::hold, () -> emitHeld(consumer));
    }

    @Override
    public void close() {
        sums.close();
    }

    private void hold(ByteReader sum, long weight) {
        int known = heldKeys.size();
        int keyLength = keyEnd(sum);
        int number = heldKeys.add(sum.array(), sum.skip(keyLength) + Integer.BYTES, keyLength - Integer.BYTES);
        if (number == known) {
            if (number == removed.length) {
                removed = Arrays.copyOf(removed, 2 * number);
                added = Arrays.copyOf(added, 2 * number);
            }
            removed[number] = NO_ROW;
            added[number] = NO_ROW;
        }
        int row = heldRows.length();
        heldRows.append(sum.array(), sum.position(), sum.remaining());
        if (weight < 0) {
            removed[number] = row;
        } else if (weight == 1 && added[number] == NO_ROW) {
            added[number] = row;
        } else {
            throw notUnique(row);
        }
    }

    private void emitHeld(Consumer consumer) {
        for (int number = 0; number < heldKeys.size(); number++) {
            heldKeys.read(number, reader);
            keyBytes.set(reader.array(), reader.position(), reader.remaining());
            if (added[number] == NO_ROW) {
                presence.remove(keyBytes);
            } else if (removed[number] == NO_ROW && !presence.add(keyBytes)) {
                throw notUnique(added[number]);
            }
            consumer.accept(
                    removed[number] == NO_ROW ? null : read(removed[number], before),
                    added[number] == NO_ROW ? null : read(added[number], after));
        }
        heldKeys.clear();
        heldRows = heldRows.length() > MOST_KEPT_BYTES ? new Bytes() : heldRows.clear();
    }

    private Cell[] read(int start, Cell[] row) {
        reader.reset(heldRows.array(), start, heldRows.length() - start);
        for (int column = 0; column < row.length; column++) {
            RowForm.read(reader, columns.get(column).type().isWord(), row[column]);
        }
        return row;
    }

    private SqlException notUnique(int start) {
        Cell[] row = read(start, after);
        String names = key.stream().map(column -> columns.get(column).name()).collect(Collectors.joining(", "));
        String values = key.stream()
                .map(column -> TextForm.show(Datum.of(columns.get(column).type(), row[column]), ZoneOffset.UTC))
                .collect(Collectors.joining(", "));
        return new SqlException(
                SqlState.UNIQUE_VIOLATION,
                "its primary key is not unique: more than one row has (" + names + ")=(" + values + ")");
    }

    private static int keyEnd(ByteReader sum) {
        return Bytes.intAt(sum.array(), sum.position());
    }
}
