package io.frazil.pgwire;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.CopyFormat;
import io.frazil.core.session.CopyInput;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** Receives the rows of COPY FROM STDIN. The client is read no faster than they are pulled. */
final class CopyIn implements BatchCursor {
    private final CopyData data;
    private final Replies replies;
    private final RowReader reader;
    private final Workspace workspace;
    private final Batch rows;
    private boolean ended;

    /** It waits until the rows before it have been handed on, so that the first fault is the one reported. */
    private @Nullable SqlException failure;

    CopyIn(CopyInput input, CopyData data, Replies replies, BufferAllocator allocator) {
        this.data = data;
        this.replies = replies;
        boolean binary = input.format().kind() == CopyFormat.Kind.BINARY;
        reader = binary ? new CountedReader(input, data) : new DelimitedReader(input, data);
        replies.copyInResponse(binary, input.columns().size());
        workspace = new Workspace(allocator);
        rows = workspace.newBatch(input.receivedTypes());
    }

    @Override
    public @Nullable Batch next() {
        rows.clear();
        try {
            while (!ended && !rows.isFull()) {
                readRow();
            }
        } catch (SqlException e) {
            rows.abandonRow();
            failure = reader.located(e);
            ended = true;
        }
        if (rows.isEmpty() && failure != null) {
            throw failure;
        }
        return rows.isEmpty() ? null : rows;
    }

    private void readRow() {
        if (reader.read(rows)) {
            rows.column(rows.width() - 1).appendLong(reader.line());
            rows.endRow(1);
            return;
        }
        ended = true;
        if (data.discardRest()) {
            replies.notice(Notice.warning(
                    SqlState.WARNING, "data after the end-of-copy marker on line " + reader.line() + " was ignored"));
        }
    }

    @Override
    public void close() {
        workspace.close();
    }
}
