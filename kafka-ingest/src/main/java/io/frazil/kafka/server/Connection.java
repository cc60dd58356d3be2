package io.frazil.kafka.server;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.kafka.common.protocol.ApiKeys;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The requests of one client, answered in the order in which they came. Produce requests overlap, up to a limit, so that
 * they share fsyncs; any other request runs alone. While a request waits for its turn, the socket is not read.
 */
final class Connection extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
    private static final int MAX_RUNNING_BYTES = 8 << 20;
    private static final int MAX_RUNNING_REQUESTS = 1024;

    private final Dispatcher dispatcher;
    private final Client client;
    private final Deque<ByteBuf> waiting = new ArrayDeque<>();
    private final Deque<Running> running = new ArrayDeque<>();
    private long runningBytes;
    private boolean inputEnded;
    private boolean broken;

    private record Running(int size, boolean isProduce, CompletableFuture<Optional<ByteBuffer>> response) {}

    Connection(Dispatcher dispatcher, Client client) {
        this.dispatcher = dispatcher;
        this.client = client;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (broken) {
            ReferenceCountUtil.release(message);
            return;
        }
        waiting.addLast((ByteBuf) message);
        advance(context);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        context.executor().execute(() -> advance(context));
    }

    /** A producer that wants no answers may close as soon as it has sent, and what it sent must still be written. */
    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            inputEnded = true;
            advance(context);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        discardWaiting();
    }

    /** The protocol has no way to refuse a request that cannot be understood, so this hangs up, as Kafka does. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!broken && !(cause instanceof IOException)) {
            LOG.warn(
                    "Closing the Kafka connection from {}: {}",
                    context.channel().remoteAddress(),
                    cause.toString());
        }
        discardWaiting();
        closeAfterWrites(context);
    }

    private void advance(ChannelHandlerContext context) {
        try {
            sendFinished(context);
            while (!waiting.isEmpty() && context.channel().isWritable() && mayStart(waiting.getFirst())) {
                start(context, waiting.removeFirst());
            }
        } catch (RuntimeException e) {
            exceptionCaught(context, e instanceof CompletionException && e.getCause() != null ? e.getCause() : e);
        }
        context.channel().config().setAutoRead(waiting.isEmpty() && !broken);
        if (inputEnded && waiting.isEmpty() && running.isEmpty()) {
            closeAfterWrites(context);
        }
    }

    private boolean mayStart(ByteBuf request) {
        return running.isEmpty()
                || (isProduce(request)
                        && running.getLast().isProduce
                        && runningBytes < MAX_RUNNING_BYTES
                        && running.size() < MAX_RUNNING_REQUESTS);
    }

    private void start(ChannelHandlerContext context, ByteBuf request) {
        int size = request.readableBytes();
        boolean isProduce = isProduce(request);
        CompletableFuture<Optional<ByteBuffer>> response =
                dispatcher.dispatch(request.nioBuffer(), client).whenComplete((done, failure) -> request.release());
        running.addLast(new Running(size, isProduce, response));
        runningBytes += size;
        CompletableFuture<?> unused =
                response.whenCompleteAsync((done, failure) -> advance(context), context.executor());
    }

    private void sendFinished(ChannelHandlerContext context) {
        boolean wrote = false;
        while (!broken && !running.isEmpty() && running.getFirst().response.isDone()) {
            Running finished = running.removeFirst();
            runningBytes -= finished.size;
            ByteBuffer response = finished.response.join().orElse(null);
            if (response != null) {
                ByteBuf framed = context.alloc().ioBuffer(Integer.BYTES + response.remaining());
                context.write(framed.writeInt(response.remaining()).writeBytes(response))
                        .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
                wrote = true;
            }
        }
        if (wrote) {
            context.flush();
        }
    }

    private void discardWaiting() {
        broken = true;
        waiting.forEach(ByteBuf::release);
        waiting.clear();
    }

    private static void closeAfterWrites(ChannelHandlerContext context) {
        context.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }

    private static boolean isProduce(ByteBuf request) {
        return request.readableBytes() >= Short.BYTES && request.getShort(request.readerIndex()) == ApiKeys.PRODUCE.id;
    }
}
