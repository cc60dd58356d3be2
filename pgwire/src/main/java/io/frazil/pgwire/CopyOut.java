package io.frazil.pgwire;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.session.CopyFormat;
import io.frazil.core.session.Result;

/** Sends the result of COPY TO STDOUT, a row to a message. */
final class CopyOut {
    /** The signature, no flags and no extension. */
    static final byte[] BINARY_HEADER = {
        'P', 'G', 'C', 'O', 'P', 'Y', '\n', (byte) 0xff, '\r', '\n', 0, 0, 0, 0, 0, 0, 0, 0, 0
    };

    static final int BINARY_TRAILER = -1;

    private final Result.Copy copy;
    private final Client client;
    private final Replies replies;
    private boolean headerSent;

    private CopyOut(Result.Copy copy, Client client) {
        this.copy = copy;
        this.client = client;
        replies = client.replies();
    }

    /** Sends all rows, and returns how many there were. */
    static long send(Result.Copy copy, Client client) {
        try (RowSender rows = new RowSender(copy.cursor())) {
            return new CopyOut(copy, client).send(rows);
        }
    }

    private long send(RowSender rows) {
        boolean binary = copy.format().kind() == CopyFormat.Kind.BINARY;
        replies.copyOutResponse(binary, copy.columns().size());
        long sent = rows.send(binary ? binaryRows() : lines(), client, Portal.ALL_ROWS);
        if (binary) {
            beginBinaryData().appendShort(BINARY_TRAILER);
            replies.endData();
        }
        replies.copyDone();
        return sent;
    }

    private RowWriter binaryRows() {
        return new CountedRows(
                copy.columns(), Formats.BINARY, client.session().timeZone(), this::beginBinaryData, replies);
    }

    /** Drivers expect the header in the same message as the first row. */
    private Bytes beginBinaryData() {
        Bytes body = replies.beginCopyData();
        if (!headerSent) {
            headerSent = true;
            body.append(BINARY_HEADER);
        }
        return body;
    }

    private RowWriter lines() {
        DelimitedRows lines = new DelimitedRows(
                copy.columns(), copy.format(), client.session().timeZone(), replies);
        if (copy.format().header()) {
            lines.writeHeader();
        }
        return lines;
    }
}
