package io.frazil.kafka.server;

import io.frazil.kafka.group.Groups;
import io.frazil.kafka.server.Permissions.Use;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.internals.ConsumerProtocol;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroupMember;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestGroup;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponseTopics;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.protocol.types.SchemaException;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.coordinator.group.GroupCoordinator;

/** A group has no owner. It is for those who may read every topic that it has offsets in or has assigned to a member. */
record GroupGuard(Groups groups) {
    private static final int MOST_REMEMBERED = 100;

    /** Lets through the requests of a member. A connection is checked for each group only once. */
    <R extends AbstractRequest> Handler<R> admitting(Function<R, String> groupOf, Handler<R> handler) {
        return (request, call) -> {
            String group = groupOf.apply(request);
            Set<String> admitted = call.client().groups();
            if (call.isAdministrator() || admitted.contains(group)) {
                return handler.handle(request, call);
            }
            return forbidden(List.of(group), call).thenCompose(refused -> {
                if (!refused.isEmpty()) {
                    throw Errors.GROUP_AUTHORIZATION_FAILED.exception();
                }
                if (admitted.size() < MOST_REMEMBERED) {
                    admitted.add(group);
                }
                return handler.handle(request, call);
            });
        };
    }

    /** Those of some groups that are not for this client. */
    CompletableFuture<Set<String>> forbidden(Collection<String> names, Call call) {
        if (call.isAdministrator()) {
            return CompletableFuture.completedFuture(Set.of());
        }
        Set<String> forbidden = ConcurrentHashMap.newKeySet();
        return groups.coordinator()
                .thenCompose(coordinator -> CompletableFuture.allOf(names.stream()
                        .map(group -> topicsOf(group, coordinator, call).thenAccept(topics -> {
                            if (topics.anyMatch(
                                    topic -> call.topics().find(topic).isPresent() && !call.allows(Use.READ, topic))) {
                                forbidden.add(group);
                            }
                        }))
                        .toArray(CompletableFuture<?>[]::new)))
                .thenApply(done -> forbidden);
    }

    private static CompletableFuture<Stream<String>> topicsOf(String group, GroupCoordinator coordinator, Call call) {
        CompletableFuture<Stream<String>> committed = coordinator
                .fetchOffsets(
                        call.context(),
                        new OffsetFetchRequestGroup().setGroupId(group).setTopics(null),
                        false)
                .thenApply(offsets -> {
                    if (offsets.errorCode() != Errors.NONE.code()) {
                        throw Errors.forCode(offsets.errorCode()).exception();
                    }
                    return offsets.topics().stream().map(OffsetFetchResponseTopics::name);
                });
        CompletableFuture<Stream<String>> ofClassicMembers = coordinator
                .describeGroups(call.context(), List.of(group))
                .thenApply(described -> described.stream()
                        .flatMap(one -> one.members().stream())
                        .flatMap(GroupGuard::assignedTopics));
        CompletableFuture<Stream<String>> ofMembers = coordinator
                .consumerGroupDescribe(call.context(), List.of(group))
                .thenApply(described -> described.stream()
                        .flatMap(one -> one.members().stream())
                        .flatMap(member -> member.targetAssignment().topicPartitions().stream())
                        .map(assigned -> assigned.topicName()));
        return committed.thenCombine(ofClassicMembers, Stream::concat).thenCombine(ofMembers, Stream::concat);
    }

    /** A member that is no consumer, or has no assignment yet, has none. */
    private static Stream<String> assignedTopics(DescribedGroupMember member) {
        try {
            return ConsumerProtocol.deserializeAssignment(ByteBuffer.wrap(member.memberAssignment()))
                    .partitions()
                    .stream()
                    .map(TopicPartition::topic);
        } catch (SchemaException unreadable) {
            return Stream.empty();
        }
    }
}
