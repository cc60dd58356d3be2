package io.frazil.kafka.server;

import io.frazil.kafka.group.Groups;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData;
import org.apache.kafka.common.message.DeleteGroupsResponseData;
import org.apache.kafka.common.message.DescribeGroupsResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.requests.ConsumerGroupDescribeRequest;
import org.apache.kafka.common.requests.DeleteGroupsRequest;
import org.apache.kafka.common.requests.DescribeGroupsRequest;
import org.apache.kafka.common.requests.ListGroupsRequest;
import org.apache.kafka.common.utils.internals.BufferSupplier;

/** The requests that list, describe and delete groups. */
record GroupAdministration(Groups groups) {
    CompletableFuture<? extends ApiMessage> list(ListGroupsRequest request, Call call) {
        return groups.coordinator().thenCompose(it -> it.listGroups(call.context(), request.data()));
    }

    CompletableFuture<? extends ApiMessage> describeClassic(DescribeGroupsRequest request, Call call) {
        return groups.coordinator()
                .thenCompose(
                        it -> it.describeGroups(call.context(), request.data().groups()))
                .thenApply(described -> new DescribeGroupsResponseData().setGroups(described));
    }

    CompletableFuture<? extends ApiMessage> describe(ConsumerGroupDescribeRequest request, Call call) {
        return groups.coordinator()
                .thenCompose(it ->
                        it.consumerGroupDescribe(call.context(), request.data().groupIds()))
                .thenApply(described -> new ConsumerGroupDescribeResponseData().setGroups(described));
    }

    CompletableFuture<? extends ApiMessage> delete(DeleteGroupsRequest request, Call call) {
        List<String> names = request.data().groupsNames().stream().distinct().toList();
        return groups.coordinator()
                .thenCompose(it -> it.deleteGroups(call.context(), names, BufferSupplier.NO_CACHING))
                .thenApply(results -> new DeleteGroupsResponseData().setResults(results));
    }
}
