package io.frazil.kafka.server;

import io.frazil.kafka.topic.Topics;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.requests.ResponseHeader;
import org.apache.kafka.common.utils.Utils;

/** Parses a request, hands it to its handler and serializes the response. Thread-safe. */
record Dispatcher(Routes routes, Topics topics, Executor workers) {
    /** The limit for a request that carries no records, which is parsed into far more memory than it takes. */
    private static final int MAX_PLAIN_REQUEST_BYTES = 4 << 20;

    /**
     * Starts on a request, given without its length.
     *
     * @return the response without its length, or nothing if none is due; it fails if the connection must be closed
     */
    CompletableFuture<Optional<ByteBuffer>> dispatch(ByteBuffer request, Client client) {
        try {
            if (client.login().awaitsBareToken()) {
                byte[] token = Utils.toArray(request);
                return CompletableFuture.supplyAsync(
                        () -> Optional.of(ByteBuffer.wrap(client.login().answer(token))), workers);
            }
            return route(RequestHeader.parse(request), request, client);
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private CompletableFuture<Optional<ByteBuffer>> route(RequestHeader header, ByteBuffer body, Client client) {
        if (!Routes.BEFORE_LOGIN.contains(header.apiKey())) {
            client.login().complete();
        }
        short version = header.apiVersion();
        Optional<Handler<AbstractRequest>> handler = routes.find(header.apiKey(), version);
        if (handler.isEmpty() && header.apiKey() == ApiKeys.API_VERSIONS) {
            ApiMessage offered = routes.offered().setErrorCode(Errors.UNSUPPORTED_VERSION.code());
            return CompletableFuture.completedFuture(serialize(header, offered, (short) 0));
        }
        if (header.apiKey() != ApiKeys.PRODUCE && body.remaining() > MAX_PLAIN_REQUEST_BYTES) {
            throw new InvalidRequestException(
                    header.apiKey() + " request of " + body.remaining() + " bytes is too long");
        }
        AbstractRequest request =
                AbstractRequest.parseRequest(header.apiKey(), version, new RequestFields(body)).request;
        CompletableFuture<? extends ApiMessage> response = handler.isPresent()
                ? handler.get().handle(request, new Call(header, client, topics))
                : CompletableFuture.failedFuture(new UnsupportedVersionException(
                        "Frazil does not support version " + version + " of " + header.apiKey().name));
        if (request instanceof ProduceRequest produce && produce.acks() == 0) {
            return response.thenApply(unwanted -> Optional.empty());
        }
        return response.handle((answer, failure) -> serialize(
                header,
                failure == null
                        ? answer
                        : request.getErrorResponse(Refusals.of(failure).exception())
                                .data(),
                version));
    }

    private static Optional<ByteBuffer> serialize(RequestHeader request, ApiMessage response, short version) {
        ResponseHeader header = request.toResponseHeader();
        return Optional.of(RequestUtils.serialize(header.data(), header.headerVersion(), response, version));
    }
}
