package io.frazil.kafka.server;

import io.frazil.kafka.server.Handler.Call;
import io.frazil.kafka.topic.Topics;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.CreatePartitionsRequestData;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.requests.ResponseHeader;

/** Parses a request, hands it to its handler and serializes the response. Thread-safe. */
final class Dispatcher {
    /** The limit for a request that carries no records, which is parsed into far more memory than it takes. */
    private static final int MAX_PLAIN_REQUEST_BYTES = 4 << 20;

    private final Map<ApiKeys, Route> routes = new EnumMap<>(ApiKeys.class);

    private record Route(
            short oldest,
            short newest,
            BiFunction<ApiMessage, Call, CompletableFuture<? extends ApiMessage>> handler) {}

    Dispatcher(Topics topics, Executor workers) {
        add(
                ApiKeys.API_VERSIONS,
                0,
                4,
                ApiVersionsRequestData.class,
                (request, call) -> done(apiVersions(Errors.NONE)));
        add(ApiKeys.METADATA, 0, 13, MetadataRequestData.class, new MetadataHandler(topics, workers));
        // Versions before 3 are never used, but librdkafka stops compressing unless they are on offer.
        add(ApiKeys.PRODUCE, 0, 13, ProduceRequestData.class, new ProduceHandler(topics));
        add(
                ApiKeys.INIT_PRODUCER_ID,
                0,
                5,
                InitProducerIdRequestData.class,
                new InitProducerIdHandler(topics, workers));
        add(ApiKeys.FETCH, 4, 18, FetchRequestData.class, new FetchHandler(topics, workers));
        add(ApiKeys.LIST_OFFSETS, 1, 7, ListOffsetsRequestData.class, new ListOffsetsHandler(topics, workers));
        add(ApiKeys.CREATE_TOPICS, 2, 7, CreateTopicsRequestData.class, new CreateTopicsHandler(topics, workers));
        add(
                ApiKeys.CREATE_PARTITIONS,
                0,
                3,
                CreatePartitionsRequestData.class,
                new CreatePartitionsHandler(topics, workers));
        add(ApiKeys.FIND_COORDINATOR, 0, 4, FindCoordinatorRequestData.class, new FindCoordinatorHandler());
        add(ApiKeys.OFFSET_FETCH, 1, 7, OffsetFetchRequestData.class, new OffsetFetchHandler());
    }

    /**
     * Starts on a request, given without its length.
     *
     * @return the response without its length, or nothing if none is due; it fails if the connection must be closed
     */
    CompletableFuture<Optional<ByteBuffer>> dispatch(ByteBuffer request, Broker broker) {
        try {
            return route(RequestHeader.parse(request), request, broker);
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private CompletableFuture<Optional<ByteBuffer>> route(RequestHeader header, ByteBuffer body, Broker broker) {
        short version = header.apiVersion();
        Route route = routes.get(header.apiKey());
        boolean offered = route != null && version >= route.oldest && version <= route.newest;
        if (!offered && header.apiKey() == ApiKeys.API_VERSIONS) {
            return done(serialize(header, apiVersions(Errors.UNSUPPORTED_VERSION), (short) 0));
        }
        if (header.apiKey() != ApiKeys.PRODUCE && body.remaining() > MAX_PLAIN_REQUEST_BYTES) {
            throw new InvalidRequestException(
                    header.apiKey() + " request of " + body.remaining() + " bytes is too long");
        }
        AbstractRequest request =
                AbstractRequest.parseRequest(header.apiKey(), version, new ByteBufferAccessor(body)).request;
        if (route == null || !offered) {
            String message = "Frazil does not support version " + version + " of " + header.apiKey().name;
            return done(serialize(
                    header,
                    request.getErrorResponse(new UnsupportedVersionException(message))
                            .data(),
                    version));
        }
        boolean wantsResponse = !(request.data() instanceof ProduceRequestData produce && produce.acks() == 0);
        return route.handler
                .apply(request.data(), new Call(version, broker))
                .thenApply(response -> wantsResponse ? serialize(header, response, version) : Optional.empty());
    }

    private <R extends ApiMessage> void add(ApiKeys key, int oldest, int newest, Class<R> type, Handler<R> handler) {
        routes.put(
                key,
                new Route((short) oldest, (short) newest, (request, call) -> handler.handle(type.cast(request), call)));
    }

    private ApiVersionsResponseData apiVersions(Errors error) {
        ApiVersionsResponseData response = new ApiVersionsResponseData().setErrorCode(error.code());
        routes.forEach((key, route) -> response.apiKeys()
                .add(new ApiVersionsResponseData.ApiVersion()
                        .setApiKey(key.id)
                        .setMinVersion(route.oldest)
                        .setMaxVersion(route.newest)));
        return response;
    }

    private static Optional<ByteBuffer> serialize(RequestHeader request, ApiMessage response, short version) {
        ResponseHeader header = request.toResponseHeader();
        return Optional.of(RequestUtils.serialize(header.data(), header.headerVersion(), response, version));
    }

    private static <T> CompletableFuture<T> done(T result) {
        return CompletableFuture.completedFuture(result);
    }
}
