package io.frazil.kafka.server;

import io.frazil.kafka.topic.Topics;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.protocol.Errors;

/** Gives an idempotent producer a new id. A transactional one gets the only refusal that no client retries. */
record InitProducerIdHandler(Topics topics, Executor workers) implements Handler<InitProducerIdRequestData> {
    @Override
    public CompletableFuture<InitProducerIdResponseData> handle(InitProducerIdRequestData request, Call call) {
        InitProducerIdResponseData response = new InitProducerIdResponseData();
        if (request.transactionalId() != null) {
            return CompletableFuture.completedFuture(
                    response.setErrorCode(Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED.code()));
        }
        return CompletableFuture.supplyAsync(() -> response.setProducerId(topics.newProducerId()), workers);
    }
}
