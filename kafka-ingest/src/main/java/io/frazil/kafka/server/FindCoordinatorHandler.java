package io.frazil.kafka.server;

import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.FindCoordinatorResponseData.Coordinator;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.FindCoordinatorRequest;

/** Names this broker as every group's coordinator. A transactional producer is refused here, at its first step. */
final class FindCoordinatorHandler implements Handler<FindCoordinatorRequest> {
    @Override
    public CompletableFuture<FindCoordinatorResponseData> handle(FindCoordinatorRequest wanted, Call call) {
        FindCoordinatorRequestData request = wanted.data();
        FindCoordinatorResponseData response = new FindCoordinatorResponseData();
        if (call.version() >= FindCoordinatorRequest.MIN_BATCHED_VERSION) {
            // The Java client shows the message only with an error that it does not expect.
            request.coordinatorKeys()
                    .forEach(key -> response.coordinators()
                            .add(find(request, call, Errors.UNSUPPORTED_VERSION).setKey(key)));
        } else {
            // librdkafka retries every error here but one of authorization.
            Coordinator found = find(request, call, Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED);
            response.setErrorCode(found.errorCode())
                    .setErrorMessage(found.errorMessage())
                    .setNodeId(found.nodeId())
                    .setHost(found.host())
                    .setPort(found.port());
        }
        return CompletableFuture.completedFuture(response);
    }

    private static Coordinator find(FindCoordinatorRequestData request, Call call, Errors refusal) {
        if (request.keyType() != FindCoordinatorRequest.CoordinatorType.GROUP.id()) {
            return new Coordinator()
                    .setNodeId(-1)
                    .setErrorCode(refusal.code())
                    .setErrorMessage("Frazil does not support transactions; remove transactional.id");
        }
        return new Coordinator()
                .setNodeId(Broker.ID)
                .setHost(call.broker().host())
                .setPort(call.broker().port());
    }
}
