package io.frazil.pgwire;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.session.LiveCursor;
import org.jspecify.annotations.Nullable;

/** Walks a result's rows, each as often as its weight, and remembers where it stopped. */
final class RowSender implements AutoCloseable {
    private final BatchCursor cursor;
    private @Nullable Batch batch;
    private int row;
    private long copiesLeft;
    private boolean closed;

    RowSender(BatchCursor cursor) {
        this.cursor = cursor;
    }

    /**
     * Sends rows until there are no more or {@code limit} are sent, and returns how many were. Under a limit it also
     * stops where it would have to wait for more, because drivers show no row until the portal is suspended.
     */
    long send(RowWriter writer, Client client, long limit) {
        long sent = 0;
        while (sent < limit && !closed) {
            if (!client.session().hasCommittedStatement()) {
                client.throwIfCancelled();
            }
            if (batch != null && copiesLeft > 0) {
                writer.write(batch, row);
                copiesLeft--;
                sent++;
            } else if (batch != null && row + 1 < batch.size()) {
                copiesLeft = batch.weight(++row);
            } else {
                batch = null;
                if (LiveCursor.wouldWait(cursor)) {
                    if (sent > 0 && limit != Portal.ALL_ROWS) {
                        break;
                    }
                    client.replies().flush();
                }
                nextBatch();
            }
        }
        return sent;
    }

    boolean hasEnded() {
        return closed;
    }

    private void nextBatch() {
        batch = cursor.next();
        row = -1;
        if (batch == null) {
            close();
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            cursor.close();
        }
    }
}
