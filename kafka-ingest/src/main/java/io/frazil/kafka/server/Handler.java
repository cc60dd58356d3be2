package io.frazil.kafka.server;

import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.protocol.ApiMessage;

/** Answers one kind of request, for all connections. It is called on a Netty thread, so it must not block. */
interface Handler<R extends ApiMessage> {
    /** Starts on a request, whose buffers stay valid until the response is ready. */
    CompletableFuture<? extends ApiMessage> handle(R request, Call call);

    /** What a handler knows of a request besides its body. */
    record Call(short version, Broker broker) {}
}
