package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.WouldBlock;
import io.frazil.core.session.StatementFailures;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The order of the protocol: startup, then exchanges that each end in ReadyForQuery, and what an error skips. */
final class Conversation {
    private static final Logger LOG = LoggerFactory.getLogger(Conversation.class);

    private static final Set<MessageType> QUICK_TYPES = EnumSet.of(
            MessageType.QUERY,
            MessageType.PARSE,
            MessageType.BIND,
            MessageType.DESCRIBE,
            MessageType.EXECUTE,
            MessageType.CLOSE,
            MessageType.SYNC);
    private static final int LARGEST_QUICK_MESSAGE = 2 << 10;

    private final Startup startup;
    private final Replies replies;
    private volatile @Nullable Client client;
    private volatile boolean silenced;
    private boolean skippingToSync;

    Conversation(Startup startup, Replies replies) {
        this.startup = startup;
        this.replies = replies;
    }

    /** Answers one message, and returns whether the connection stays open. */
    boolean answer(Message message) {
        Client started = client;
        try {
            if (started == null || message.type() == MessageType.GARBLED) {
                message.throwIfRefused();
                return startup.answer(message, replies, opened -> client = opened);
            }
            if (message.type() == MessageType.TERMINATE) {
                return false;
            }
            answerInSession(message, started);
            return true;
        } catch (RuntimeException e) {
            replies.fatal(StatementFailures.explain(e));
            return false;
        }
    }

    /**
     * Answers a message if that is certain to be quick, and returns whether it did. If not, the message is to be given to
     * {@link #answer}, and the replies that this wrote are to be dropped.
     */
    boolean attempt(Message message) {
        Client started = client;
        if (started == null
                || !QUICK_TYPES.contains(message.type())
                || message.size() > LARGEST_QUICK_MESSAGE
                || started.hasSuspendedPortal()) {
            return false;
        }
        boolean answered = started.session().attempt(() -> answerInSession(message, started));
        message.rewind();
        return answered;
    }

    /** After a message that was not answered in an attempt: what it waits for, if another attempt can then answer it. */
    Optional<CompletionStage<?>> takeAwaited() {
        Client started = client;
        return started == null ? Optional.empty() : started.session().takeAwaited();
    }

    boolean hasStarted() {
        return client != null;
    }

    /** Any thread may call it. */
    void cancel() {
        Client started = client;
        if (started != null) {
            started.cancel();
        }
    }

    /** Keeps the cancellation that ends a connection from being reported as a statement's error. Any thread may call it. */
    void silence() {
        silenced = true;
    }

    /** Closes the session, and sends the last replies. */
    void finish(@Nullable SqlException farewell) {
        Client started = client;
        client = null;
        try {
            if (started != null) {
                started.close();
            }
        } catch (RuntimeException e) {
            LOG.error("Could not close a session", e);
        }
        if (farewell != null) {
            replies.fatal(farewell);
        }
        replies.flush();
    }

    private void answerInSession(Message message, Client started) {
        MessageType type = message.type();
        if (skippingToSync && type != MessageType.SYNC && type != MessageType.FLUSH) {
            return;
        }
        try {
            started.beginMessage();
            message.throwIfRefused();
            type.handler().handle(message, started);
        } catch (WouldBlock e) {
            throw e;
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError | AssertionError | LinkageError e) {
            started.session().fail();
            if (silenced) {
                return;
            }
            replies.error(StatementFailures.explain(e));
            skippingToSync = true;
            if (type.endsExchange()) {
                started.session().sync();
            }
        }
        if (type.endsExchange()) {
            skippingToSync = false;
            started.ready();
        }
    }
}
