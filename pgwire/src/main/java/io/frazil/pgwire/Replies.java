package io.frazil.pgwire;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.Session.TransactionStatus;
import io.frazil.core.type.ColumnOrigin;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.pgwire.Connections.CancelKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The messages that the server sends, named as the protocol names them. */
final class Replies {
    private final Outbox outbox;

    Replies(Outbox outbox) {
        this.outbox = outbox;
    }

    void flush() {
        outbox.flush();
    }

    void encryptionDeclined() {
        outbox.addBare('N');
        flush();
    }

    void negotiateProtocolVersion(int version, List<String> unknownExtensions) {
        Bytes body = outbox.begin('v').appendInt(version).appendInt(unknownExtensions.size());
        unknownExtensions.forEach(name -> appendString(body, name));
        outbox.end();
    }

    /** A step of a login. The client waits for it, so it leaves at once. */
    void authentication(int step, String data) {
        outbox.begin('R').appendInt(step).appendUtf8(data);
        outbox.end();
        flush();
    }

    void authenticationOk() {
        outbox.begin('R').appendInt(0);
        outbox.end();
    }

    void backendKeyData(CancelKey key) {
        outbox.begin('K').appendInt(key.processId()).appendInt(key.secret());
        outbox.end();
    }

    void parameterStatus(String name, String value) {
        appendString(appendString(outbox.begin('S'), name), value);
        outbox.end();
    }

    void readyForQuery(TransactionStatus status) {
        outbox.begin('Z')
                .appendByte(
                        switch (status) {
                            case IDLE -> 'I';
                            case IN_TRANSACTION -> 'T';
                            case FAILED -> 'E';
                        });
        outbox.end();
        flush();
    }

    void parseComplete() {
        withoutBody('1');
    }

    void bindComplete() {
        withoutBody('2');
    }

    void closeComplete() {
        withoutBody('3');
    }

    void noData() {
        withoutBody('n');
    }

    void portalSuspended() {
        withoutBody('s');
    }

    void emptyQueryResponse() {
        withoutBody('I');
    }

    void commandComplete(String tag) {
        appendString(outbox.begin('C'), tag);
        outbox.end();
    }

    void parameterDescription(List<Parameter> parameters) {
        Bytes body = outbox.begin('t').appendShort(parameters.size());
        parameters.forEach(parameter -> body.appendInt(parameter.oid()));
        outbox.end();
    }

    void rowDescription(List<Field> columns, List<ColumnOrigin> origins, Formats formats) {
        Bytes body = outbox.begin('T').appendShort(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            SqlType type = columns.get(i).type();
            ColumnOrigin origin = origins.isEmpty() ? ColumnOrigin.NONE : origins.get(i);
            appendString(body, columns.get(i).name())
                    .appendInt((int) origin.relation())
                    .appendShort(origin.number())
                    .appendInt(type.oid())
                    .appendShort(type.kind().fixedLength())
                    .appendInt(type.modifier())
                    .appendShort(formats.isBinary(i) ? 1 : 0);
        }
        outbox.end();
    }

    /** Starts a DataRow, and returns the buffer to which its body is appended before {@link #endData}. */
    Bytes beginDataRow() {
        return outbox.begin('D');
    }

    void copyOutResponse(boolean binary, int width) {
        copyResponse('H', binary, width);
    }

    /** The client waits for this before it sends any data, so it leaves at once. */
    void copyInResponse(boolean binary, int width) {
        copyResponse('G', binary, width);
        flush();
    }

    private void copyResponse(char type, boolean binary, int width) {
        Bytes body = outbox.begin(type).appendByte(binary ? 1 : 0).appendShort(width);
        for (int i = 0; i < width; i++) {
            body.appendShort(binary ? 1 : 0);
        }
        outbox.end();
    }

    /** As {@link #beginDataRow}, for CopyData. */
    Bytes beginCopyData() {
        return outbox.begin('d');
    }

    void copyDone() {
        withoutBody('c');
    }

    void endData() {
        outbox.end();
    }

    /** Sends a notice at once, since its statement may run on for long. */
    void notice(Notice notice) {
        beginReport('N', notice.severity().name(), notice.state(), notice.message())
                .appendByte(0);
        outbox.end();
        flush();
    }

    void error(SqlException error) {
        errorResponse("ERROR", error);
    }

    /** An error that ends the connection. */
    void fatal(SqlException error) {
        errorResponse("FATAL", error);
    }

    private void errorResponse(String severity, SqlException error) {
        Bytes body = beginReport('E', severity, error.state(), error.getMessage());
        appendField(body, 'D', error.detail());
        appendField(body, 'H', error.hint());
        appendField(body, 'P', error.position() > 0 ? Integer.toString(error.position()) : null);
        error.parts().forEach((part, value) -> appendField(body, codeOf(part), value));
        body.appendByte(0);
        outbox.end();
    }

    private static char codeOf(SqlException.Part part) {
        return switch (part) {
            case CONTEXT -> 'W';
            case SCHEMA -> 's';
            case TABLE -> 't';
            case COLUMN -> 'c';
            case CONSTRAINT -> 'n';
            case ROUTINE -> 'R';
        };
    }

    private Bytes beginReport(char type, String severity, SqlState state, String message) {
        Bytes body = outbox.begin(type);
        appendField(body, 'S', severity);
        appendField(body, 'V', severity);
        appendField(body, 'C', state.code());
        appendField(body, 'M', message);
        return body;
    }

    private void withoutBody(char type) {
        outbox.begin(type);
        outbox.end();
    }

    private static void appendField(Bytes body, char code, @Nullable String value) {
        if (value != null) {
            appendString(body.appendByte(code), value);
        }
    }

    /** A NUL, which a message may quote from bad input, would end the string early and start a field of its own. */
    private static Bytes appendString(Bytes body, String text) {
        return body.appendUtf8(text.replace('\0', '\uFFFD')).appendByte(0);
    }
}
