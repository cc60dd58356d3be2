package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import org.jspecify.annotations.Nullable;

/** The messages that a client sends. */
enum MessageType {
    /** A packet that comes before the session and has no type byte. */
    STARTUP(-1),
    /** Bytes that cannot be cut into messages. Nothing follows. */
    GARBLED(-1),
    SASL_RESPONSE('p'),
    QUERY('Q'),
    PARSE('P'),
    BIND('B'),
    DESCRIBE('D'),
    EXECUTE('E'),
    CLOSE('C'),
    FLUSH('H'),
    SYNC('S'),
    TERMINATE('X'),
    FUNCTION_CALL('F'),
    COPY_DATA('d'),
    COPY_DONE('c'),
    COPY_FAIL('f');

    private static final MessageType[] ALL = values();

    private final int code;

    MessageType(int code) {
        this.code = code;
    }

    static @Nullable MessageType ofCode(int code) {
        for (MessageType type : ALL) {
            if (type.code == code) {
                return type;
            }
        }
        return null;
    }

    /** Whether ReadyForQuery follows this message, whatever its outcome. */
    boolean endsExchange() {
        return this == QUERY || this == SYNC || this == FUNCTION_CALL;
    }

    /** What a client with a session means by this message. */
    MessageHandler handler() {
        return switch (this) {
            case QUERY -> QueryHandler::handle;
            case PARSE -> ParseHandler::handle;
            case BIND -> BindHandler::handle;
            case DESCRIBE -> DescribeHandler::handle;
            case EXECUTE -> ExecuteHandler::handle;
            case CLOSE -> CloseHandler::handle;
            case FLUSH -> (message, client) -> client.replies().flush();
            case SYNC -> (message, client) -> client.session().sync();
            case FUNCTION_CALL ->
                (message, client) -> {
                    throw SqlException.unsupported("the function call message");
                };
            case SASL_RESPONSE ->
                (message, client) -> {
                    throw Message.violation("a password message is not expected after login");
                };
            // The protocol has these ignored outside COPY, since a client may send them before it sees an error.
            case COPY_DATA, COPY_DONE, COPY_FAIL -> (message, client) -> {};
            case STARTUP, GARBLED, TERMINATE -> throw new IllegalStateException(this + " is not part of a session");
        };
    }
}
