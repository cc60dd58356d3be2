package io.frazil.kafka.server;

import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.requests.AbstractRequest;

/** Answers one kind of request, for all connections. It is called on a Netty thread, so it must not block. */
interface Handler<R extends AbstractRequest> {
    /**
     * Starts on a request, whose buffers stay valid until the response is ready. If that fails with one of Kafka's
     * errors, the whole request is refused with it.
     */
    CompletableFuture<? extends ApiMessage> handle(R request, Call call);

    /** A handler that may touch a file, and is run on a worker thread. */
    interface Blocking<R extends AbstractRequest> {
        ApiMessage respond(R request, Call call);
    }
}
