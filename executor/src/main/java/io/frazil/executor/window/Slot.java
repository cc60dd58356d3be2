package io.frazil.executor.window;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Window;
import io.frazil.core.value.Cell;
import java.util.Arrays;

/**
 * One call's part of each row's value, and the result that is about to be stored there.
 *
 * <p>A value has, for each call, a result and then a <em>carry</em>, which is whatever the call needs to go on from that
 * row. Each follows its length as a varint. A result is the byte 0 and a value in row form, or the byte 1, an SQLSTATE and
 * a message. A new row gains its slots in the order of the calls, and is emitted once it has them all.
 */
final class Slot {
    private static final int VALUE = 0;
    private static final int ERROR = 1;
    private static final int SQLSTATE_LENGTH = 5;

    private final int index;
    private final boolean last;
    private final boolean word;
    private final WindowOutput output;
    private final boolean emits;
    private final Bytes result = new Bytes();
    private final Bytes carry = new Bytes();
    private final Bytes encoded = new Bytes();
    private final Bytes value = new Bytes();
    private final Cell cell = new Cell();

    /** If it {@code emits}, a row is retracted and given again whenever its result changes. */
    Slot(Window node, int index, WindowOutput output, boolean emits) {
        this.index = index;
        this.output = output;
        this.emits = emits;
        last = index == node.calls().size() - 1;
        word = node.calls().get(index).type().isWord();
    }

    /** Appends the result of the slot that {@code in} is at to a column, or throws its error; and moves past the slot. */
    static void read(ByteReader in, Column target) {
        int length = (int) in.readVarint();
        if (in.readByte() == ERROR) {
            String text = new Bytes().set(in.array(), in.position(), length - 1).toString();
            throw new SqlException(
                    SqlState.ofCode(text.substring(0, SQLSTATE_LENGTH)), text.substring(SQLSTATE_LENGTH));
        }
        RowForm.read(in, target);
        skipPart(in);
    }

    void set(Cell newResult) {
        RowForm.write(newResult, word, result.clear().appendByte(VALUE));
    }

    void setNull() {
        set(cell.setNull());
    }

    void setLong(long newResult) {
        set(cell.setLong(newResult));
    }

    void setDouble(double newResult) {
        set(cell.setDouble(newResult));
    }

    /** Sets the result to a column of a row. */
    void set(RowCursor row, int column) {
        RowForm.read(row.column(column), word, cell);
        set(cell);
    }

    void setError(SqlException error) {
        result.clear().appendByte(ERROR).appendUtf8(error.state().code() + error.getMessage());
    }

    /** The result that is about to be stored, in its stored form. */
    Bytes result() {
        return result;
    }

    /** The carry that is about to be stored. */
    Bytes carry() {
        return carry;
    }

    boolean isNew(RowCursor row) {
        return !find(row).hasRemaining();
    }

    /** The stored result of a row, which is a word and not null. */
    long storedLong(RowCursor row) {
        ByteReader in = find(row);
        in.readVarint();
        in.skip(1);
        RowForm.read(in, true, cell);
        return cell.getLong();
    }

    ByteReader storedCarry(RowCursor row) {
        ByteReader in = find(row);
        skipPart(in);
        in.readVarint();
        return in;
    }

    /** Stores the result and the carry with a row, and returns whether either is news. */
    boolean store(RowCursor row) {
        encoded.clear().appendVarint(result.length()).append(result);
        int resultLength = encoded.length();
        encoded.appendVarint(carry.length()).append(carry);

        ByteReader in = row.entry().value();
        byte[] old = in.array();
        int valueStart = in.position();
        int start = skipEarlierSlots(in).position();
        boolean isNew = !in.hasRemaining();
        boolean sameResult = !isNew && Arrays.equals(old, start, skipPart(in), encoded.array(), 0, resultLength);
        int end = isNew ? start : skipPart(in);
        if (sameResult && Arrays.equals(old, start, end, encoded.array(), 0, encoded.length())) {
            return false;
        }
        value.set(old, valueStart, start - valueStart).append(encoded).append(old, end, in.remaining());
        if (emits && !isNew && !sameResult) {
            output.emit(row, -1);
        }
        row.entry().setValue(value);
        if (emits && (isNew ? last : !sameResult)) {
            output.emit(row, 1);
        }
        return true;
    }

    private ByteReader find(RowCursor row) {
        return skipEarlierSlots(row.entry().value());
    }

    private ByteReader skipEarlierSlots(ByteReader in) {
        for (int part = 0; part < 2 * index; part++) {
            skipPart(in);
        }
        return in;
    }

    /** Moves past a result or carry, and returns where it ends. */
    private static int skipPart(ByteReader in) {
        in.skip((int) in.readVarint());
        return in.position();
    }
}
