package io.frazil.kafka.server;

import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.InitProducerIdRequest;

/** Gives an idempotent producer a new id. A transactional one gets the only refusal that no client retries. */
final class InitProducerIdHandler implements Handler.Blocking<InitProducerIdRequest> {
    @Override
    public InitProducerIdResponseData respond(InitProducerIdRequest request, Call call) {
        if (request.data().transactionalId() != null) {
            throw Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED.exception();
        }
        return new InitProducerIdResponseData().setProducerId(call.topics().newProducerId());
    }
}
