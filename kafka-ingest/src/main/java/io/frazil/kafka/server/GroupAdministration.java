package io.frazil.kafka.server;

import io.frazil.kafka.group.Groups;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData;
import org.apache.kafka.common.message.DeleteGroupsResponseData;
import org.apache.kafka.common.message.DeleteGroupsResponseData.DeletableGroupResult;
import org.apache.kafka.common.message.DeleteGroupsResponseData.DeletableGroupResultCollection;
import org.apache.kafka.common.message.DescribeGroupsResponseData;
import org.apache.kafka.common.message.ListGroupsResponseData.ListedGroup;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.ConsumerGroupDescribeRequest;
import org.apache.kafka.common.requests.DeleteGroupsRequest;
import org.apache.kafka.common.requests.DescribeGroupsRequest;
import org.apache.kafka.common.requests.ListGroupsRequest;
import org.apache.kafka.common.utils.internals.BufferSupplier;
import org.apache.kafka.coordinator.group.GroupCoordinator;

/** The requests that list, describe and delete groups. */
record GroupAdministration(Groups groups, GroupGuard guard) {
    private static final short REFUSED = Errors.GROUP_AUTHORIZATION_FAILED.code();

    CompletableFuture<? extends ApiMessage> list(ListGroupsRequest request, Call call) {
        return groups.coordinator()
                .thenCompose(it -> it.listGroups(call.context(), request.data()))
                .thenCompose(all -> guard.forbidden(
                                all.groups().stream().map(ListedGroup::groupId).toList(), call)
                        .thenApply(forbidden -> all.setGroups(all.groups().stream()
                                .filter(group -> !forbidden.contains(group.groupId()))
                                .toList())));
    }

    CompletableFuture<? extends ApiMessage> describeClassic(DescribeGroupsRequest request, Call call) {
        return each(
                        request.data().groups(),
                        call,
                        (it, names) -> it.describeGroups(call.context(), names),
                        name -> new DescribeGroupsResponseData.DescribedGroup()
                                .setGroupId(name)
                                .setErrorCode(REFUSED))
                .thenApply(described -> new DescribeGroupsResponseData().setGroups(described));
    }

    CompletableFuture<? extends ApiMessage> describe(ConsumerGroupDescribeRequest request, Call call) {
        return each(
                        request.data().groupIds(),
                        call,
                        (it, names) -> it.consumerGroupDescribe(call.context(), names),
                        name -> new ConsumerGroupDescribeResponseData.DescribedGroup()
                                .setGroupId(name)
                                .setErrorCode(REFUSED))
                .thenApply(described -> new ConsumerGroupDescribeResponseData().setGroups(described));
    }

    CompletableFuture<? extends ApiMessage> delete(DeleteGroupsRequest request, Call call) {
        return each(
                        request.data().groupsNames(),
                        call,
                        (it, names) -> it.deleteGroups(call.context(), names, BufferSupplier.NO_CACHING),
                        name -> new DeletableGroupResult().setGroupId(name).setErrorCode(REFUSED))
                .thenApply(results -> new DeleteGroupsResponseData()
                        .setResults(new DeletableGroupResultCollection(results.stream()
                                .map(DeletableGroupResult::duplicate)
                                .iterator())));
    }

    /** The coordinator's answers for the groups that are the client's to ask about, and a refusal for each other one. */
    private <T> CompletableFuture<List<T>> each(
            List<String> names,
            Call call,
            BiFunction<GroupCoordinator, List<String>, CompletableFuture<? extends Collection<T>>> ask,
            Function<String, T> refusal) {
        return guard.forbidden(names, call).thenCompose(forbidden -> {
            List<String> allowed = names.stream()
                    .distinct()
                    .filter(name -> !forbidden.contains(name))
                    .toList();
            return groups.coordinator()
                    .thenCompose(it -> ask.apply(it, allowed)
                            .thenApply(answers -> Stream.concat(
                                            answers.stream(), forbidden.stream().map(refusal))
                                    .toList()));
        });
    }
}
