package io.frazil.pgwire;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.BinaryForm;
import io.frazil.core.form.TextForm;
import io.frazil.core.session.Result;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a result's batches into DataRow messages, and remembers where it stopped. */
final class RowSender implements AutoCloseable {
    private static final int NULL_LENGTH = -1;

    private final Result.Rows result;
    private final List<Field> columns;
    private final Formats formats;
    private final Cell value = new Cell();
    private @Nullable Batch batch;
    private int row;
    private long copiesLeft;
    private boolean closed;

    private interface Encoder {
        void encode(Cell value, Bytes out);
    }

    RowSender(Result.Rows result, List<Field> columns, Formats formats) {
        this.result = result;
        this.columns = columns;
        this.formats = formats;
    }

    /** Sends rows until there are no more or {@code limit} are sent, and returns how many were. */
    long send(Client client, long limit) {
        Encoder[] encoders = encoders(client.session().timeZone());
        long sent = 0;
        while (sent < limit) {
            Batch current = advance(client);
            if (current == null) {
                break;
            }
            sendRow(current, encoders, client.replies());
            copiesLeft--;
            sent++;
        }
        return sent;
    }

    String tag(long sent) {
        return result.counted() ? result.tag() + " " + sent : result.tag();
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            result.cursor().close();
        }
    }

    /** Moves to a row that has a copy left to send, and returns its batch, or null at the end. */
    private @Nullable Batch advance(Client client) {
        while (!closed) {
            client.throwIfCancelled();
            if (copiesLeft > 0) {
                return batch;
            }
            if (batch != null && ++row < batch.size()) {
                copiesLeft = batch.weight(row);
            } else {
                batch = result.cursor().next();
                row = -1;
                if (batch == null) {
                    close();
                }
            }
        }
        return null;
    }

    private void sendRow(Batch current, Encoder[] encoders, Replies replies) {
        Bytes out = replies.beginDataRow(encoders.length);
        for (int i = 0; i < encoders.length; i++) {
            Column column = current.column(i);
            if (column.isNull(row)) {
                out.appendInt(NULL_LENGTH);
            } else {
                int lengthAt = out.extend(Integer.BYTES);
                encoders[i].encode(column.get(row, value), out);
                Bytes.putInt(out.array(), lengthAt, out.length() - lengthAt - Integer.BYTES);
            }
        }
        replies.endDataRow();
    }

    private Encoder[] encoders(ZoneId zone) {
        Encoder[] encoders = new Encoder[columns.size()];
        for (int i = 0; i < encoders.length; i++) {
            SqlType type = columns.get(i).type();
            encoders[i] = formats.isBinary(i) ? BinaryForm.of(type)::send : TextForm.of(type, zone)::format;
        }
        return encoders;
    }
}
