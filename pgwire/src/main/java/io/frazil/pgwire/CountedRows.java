package io.frazil.pgwire;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.BinaryForm;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;

/** Writes rows as a number of values, and each value after its length: a DataRow, or a row of binary COPY. */
final class CountedRows implements RowWriter {
    private static final int NULL_LENGTH = -1;

    private final Supplier<Bytes> beginMessage;
    private final Replies replies;
    private final Encoder[] encoders;
    private final Cell value = new Cell();

    private interface Encoder {
        void encode(Cell value, Bytes out);
    }

    CountedRows(List<Field> columns, Formats formats, ZoneId zone, Supplier<Bytes> beginMessage, Replies replies) {
        this.beginMessage = beginMessage;
        this.replies = replies;
        encoders = new Encoder[columns.size()];
        for (int i = 0; i < encoders.length; i++) {
            SqlType type = columns.get(i).type();
            encoders[i] = formats.isBinary(i) ? BinaryForm.of(type)::send : TextForm.of(type, zone)::format;
        }
    }

    @Override
    public void write(Batch batch, int row) {
        Bytes out = beginMessage.get().appendShort(encoders.length);
        for (int i = 0; i < encoders.length; i++) {
            Column column = batch.column(i);
            if (column.isNull(row)) {
                out.appendInt(NULL_LENGTH);
            } else {
                int lengthAt = out.extend(Integer.BYTES);
                encoders[i].encode(column.get(row, value), out);
                Bytes.putInt(out.array(), lengthAt, out.length() - lengthAt - Integer.BYTES);
            }
        }
        replies.endData();
    }
}
