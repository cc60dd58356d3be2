package io.frazil.kafka.server;

import io.frazil.kafka.group.Groups;
import io.frazil.kafka.server.Permissions.Use;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.message.JoinGroupRequestData.JoinGroupRequestProtocol;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.ConsumerGroupHeartbeatRequest;
import org.apache.kafka.common.requests.HeartbeatRequest;
import org.apache.kafka.common.requests.JoinGroupRequest;
import org.apache.kafka.common.requests.JoinGroupResponse;
import org.apache.kafka.common.requests.LeaveGroupRequest;
import org.apache.kafka.common.requests.LeaveGroupResponse;
import org.apache.kafka.common.requests.SyncGroupRequest;
import org.apache.kafka.common.utils.internals.BufferSupplier;

/** The requests by which consumers join, stay in and leave their groups. */
record Membership(Groups groups) {
    CompletableFuture<? extends ApiMessage> join(JoinGroupRequest request, Call call) {
        // The coordinator would count a repeated protocol as two members' votes, and never finish the rebalance.
        if (request.data().protocols().stream()
                        .map(JoinGroupRequestProtocol::name)
                        .distinct()
                        .count()
                < request.data().protocols().size()) {
            return CompletableFuture.failedFuture(Errors.INCONSISTENT_GROUP_PROTOCOL.exception());
        }
        return groups.coordinator()
                .thenCompose(it -> it.joinGroup(call.context(), request.data(), BufferSupplier.NO_CACHING))
                .thenApply(joined -> new JoinGroupResponse(joined, call.version()).data());
    }

    CompletableFuture<? extends ApiMessage> sync(SyncGroupRequest request, Call call) {
        if (!request.areMandatoryProtocolTypeAndNamePresent()) {
            return CompletableFuture.failedFuture(Errors.INCONSISTENT_GROUP_PROTOCOL.exception());
        }
        return groups.coordinator()
                .thenCompose(it -> it.syncGroup(call.context(), request.data(), BufferSupplier.NO_CACHING));
    }

    CompletableFuture<? extends ApiMessage> heartbeat(HeartbeatRequest request, Call call) {
        return groups.coordinator().thenCompose(it -> it.heartbeat(call.context(), request.data()));
    }

    CompletableFuture<? extends ApiMessage> leave(LeaveGroupRequest request, Call call) {
        return groups.coordinator()
                .thenCompose(it -> it.leaveGroup(call.context(), request.normalizedData()))
                .thenApply(left -> new LeaveGroupResponse(left, call.version()).data());
    }

    /** KIP-848 has one request for all of the above, and its members name their topics to the coordinator. */
    CompletableFuture<? extends ApiMessage> reconcile(ConsumerGroupHeartbeatRequest request, Call call) {
        return groups.coordinator().thenCompose(it -> {
            Objects.requireNonNullElse(request.data().subscribedTopicNames(), List.<String>of())
                    .forEach(topic -> call.check(Use.READ, topic));
            if (!Objects.requireNonNullElse(request.data().subscribedTopicRegex(), "")
                            .isEmpty()
                    && !call.isAdministrator()) {
                throw Errors.TOPIC_AUTHORIZATION_FAILED.exception(
                        "only a superuser can have the broker match a pattern");
            }
            return it.consumerGroupHeartbeat(call.context(), request.data());
        });
    }
}
