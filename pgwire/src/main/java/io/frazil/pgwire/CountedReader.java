package io.frazil.pgwire;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.form.BinaryForm;
import io.frazil.core.session.CopyInput;
import io.frazil.core.value.Cell;
import java.util.Arrays;

/** Reads COPY's binary format: a header, then for each row the number of its values and each value after its length. */
final class CountedReader implements RowReader {
    private static final int SIGNATURE_BYTES = 11;
    private static final int NULL_LENGTH = -1;
    private static final int NO_COLUMN = -1;

    private final CopyInput input;
    private final CopyData data;
    private final BinaryForm[] forms;
    private final Cell value = new Cell();
    private long line;
    private int column = NO_COLUMN;

    CountedReader(CopyInput input, CopyData data) {
        this.input = input;
        this.data = data;
        forms = input.columns().stream()
                .map(field -> BinaryForm.of(field.type()))
                .toArray(BinaryForm[]::new);
    }

    @Override
    public boolean read(Batch target) {
        if (line++ == 0) {
            readHeader();
        }
        if (!data.has(1)) {
            return false;
        }
        int at = take(Short.BYTES);
        int count = (data.array()[at] << 8) | (data.array()[at + 1] & 0xff);
        if (count == CopyOut.BINARY_TRAILER) {
            if (data.has(1)) {
                throw CopyData.malformed("received copy data after EOF marker");
            }
            return false;
        }
        if (count != forms.length) {
            throw CopyData.malformed("row field count is " + count + ", expected " + forms.length);
        }
        for (column = 0; column < count; column++) {
            target.column(column).append(readValue());
        }
        column = NO_COLUMN;
        return true;
    }

    private Cell readValue() {
        int length = readInt();
        if (length == NULL_LENGTH) {
            return value.setNull();
        }
        int at = take(length);
        forms[column].receive(data.array(), at, length, value);
        return value;
    }

    private void readHeader() {
        if (!data.has(SIGNATURE_BYTES) || !isSignature(data.skip(SIGNATURE_BYTES))) {
            throw CopyData.malformed("COPY file signature not recognized");
        }
        if (readInt() >>> 16 != 0) {
            throw CopyData.malformed("unrecognized critical flags in COPY file header");
        }
        take(readInt());
    }

    private boolean isSignature(int at) {
        return Arrays.equals(data.array(), at, at + SIGNATURE_BYTES, CopyOut.BINARY_HEADER, 0, SIGNATURE_BYTES);
    }

    private int readInt() {
        int at = take(Integer.BYTES);
        return Bytes.intAt(data.array(), at);
    }

    private int take(int length) {
        if (length < 0) {
            throw CopyData.malformed("invalid field size");
        }
        if (!data.has(length)) {
            throw CopyData.malformed("unexpected EOF in COPY data");
        }
        return data.skip(length);
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public SqlException located(SqlException error) {
        return input.locate(
                error,
                line,
                column == NO_COLUMN
                        ? ""
                        : ", column " + input.columns().get(column).name());
    }
}
