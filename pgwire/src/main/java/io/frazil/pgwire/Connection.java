package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.login.Entrance;
import io.frazil.core.session.SessionFactory;
import io.frazil.pgwire.Connections.CancelKey;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers one channel's messages, on its network thread if they are quick and otherwise on a worker, and ends the conversation when the channel ends. */
final class Connection extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
    private static final int MOST_MESSAGES_AT_ONCE = 32;
    private static final long COMMIT_PATIENCE_MILLIS = 50;
    private static final long CANCEL_AGAIN_MILLIS = 50;
    private static final long LINGER_MINUTES = 10;

    private final Channel channel;
    private final Connections connections;
    private final Executor workers;
    private final Inbox inbox;
    private final Outbox outbox;
    private final CancelKey key;
    private final Conversation conversation;
    private final Future<?> startupTimeout;
    private volatile @Nullable SqlException farewell;
    private volatile boolean finished;

    private Connection(
            Channel channel,
            SessionFactory sessions,
            Entrance entrance,
            MessageDecoder decoder,
            Connections connections,
            Executor workers) {
        this.channel = channel;
        this.connections = connections;
        this.workers = workers;
        inbox = new Inbox(reading -> channel.config().setAutoRead(reading));
        outbox = new Outbox(channel);
        key = connections.newKey();
        conversation = new Conversation(
                new Startup(
                        sessions,
                        entrance,
                        entrance.loginsOf(channel.remoteAddress(), channel.localAddress()),
                        decoder,
                        connections,
                        key,
                        new Client.Link(inbox, channel.eventLoop(), this::end)),
                new Replies(outbox));
        startupTimeout = channel.eventLoop()
                .schedule(this::endUnlessStarted, entrance.timeLimit().toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Makes {@code channel} speak the protocol. */
    static void attach(
            Channel channel, SessionFactory sessions, Entrance entrance, Connections connections, Executor workers) {
        if (connections.isOverrun()) {
            var unused = channel.close();
            return;
        }
        MessageDecoder decoder = new MessageDecoder(entrance);
        Connection connection = new Connection(channel, sessions, entrance, decoder, connections, workers);
        connections.add(connection.key, connection);
        channel.pipeline().addLast(decoder, connection);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        inbox.add((Message) message);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (inbox.claim()) {
            answerAtOnce(context);
        }
    }

    private void answerAtOnce(ChannelHandlerContext context) {
        boolean answered = false;
        try {
            answered = inbox.offerTo(
                    message -> outbox.attempt(() -> conversation.attempt(message)), MOST_MESSAGES_AT_ONCE);
        } catch (RuntimeException e) {
            exceptionCaught(context, e);
        } finally {
            if (!answered) {
                conversation
                        .takeAwaited()
                        .ifPresentOrElse(commit -> answerAfter(commit, context), () -> workers.execute(this::work));
            }
        }
    }

    /** A commit that takes long is left to a worker, which can be cancelled. */
    private void answerAfter(CompletionStage<?> commit, ChannelHandlerContext context) {
        Future<?> patience = channel.eventLoop()
                .schedule(() -> workers.execute(this::work), COMMIT_PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        var unused = commit.whenCompleteAsync(
                (result, failure) -> {
                    if (patience.cancel(false)) {
                        answerAtOnce(context);
                    }
                },
                channel.eventLoop());
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        outbox.writabilityChanged();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end(null);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!(cause instanceof IOException || cause.getCause() instanceof SSLException)) {
            LOG.error("Connection from {} failed", channel.remoteAddress(), cause);
        }
        end(null);
    }

    /** Cancels the running statement, if there is one. Any thread may call it. */
    void cancel() {
        conversation.cancel();
    }

    /** Drops what is queued, stops what is running and closes the session. Any thread may call it. */
    void end(@Nullable SqlException reason) {
        if (reason != null) {
            farewell = reason;
        }
        if (inbox.close()) {
            conversation.silence();
            outbox.stopWaiting();
            wakeWorker();
            channel.eventLoop().execute(this::cancelUntilFinished);
        }
    }

    /** One cancellation could fall just before a statement starts, and so be lost. */
    private void cancelUntilFinished() {
        if (!finished) {
            cancel();
            var unused =
                    channel.eventLoop().schedule(this::cancelUntilFinished, CANCEL_AGAIN_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private void endUnlessStarted() {
        if (!conversation.hasStarted()) {
            end(null);
        }
    }

    private void wakeWorker() {
        if (inbox.claim()) {
            workers.execute(this::work);
        }
    }

    private void work() {
        boolean goesOn = false;
        try {
            goesOn = inbox.drainTo(conversation::answer);
        } finally {
            if (!goesOn) {
                finish();
            }
        }
    }

    private void finish() {
        inbox.close();
        startupTimeout.cancel(false);
        outbox.stopWaiting();
        try {
            conversation.finish(farewell);
        } finally {
            finished = true;
            closeOnceSent();
            connections.remove(key);
        }
    }

    /** A client that was cut off for not reading still learns why, if it reads again soon enough. */
    private void closeOnceSent() {
        channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        if (channel.isOpen()) {
            Runnable close = () -> {
                var unused = channel.close();
            };
            Future<?> limit = channel.eventLoop().schedule(close, LINGER_MINUTES, TimeUnit.MINUTES);
            channel.closeFuture().addListener(closed -> limit.cancel(false));
        }
    }
}
