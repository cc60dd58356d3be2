package io.frazil.kafka.server;

import io.frazil.kafka.group.Groups;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AlterConfigsRequest;
import org.apache.kafka.common.requests.ApiVersionsRequest;
import org.apache.kafka.common.requests.ConsumerGroupDescribeRequest;
import org.apache.kafka.common.requests.ConsumerGroupHeartbeatRequest;
import org.apache.kafka.common.requests.CreatePartitionsRequest;
import org.apache.kafka.common.requests.CreateTopicsRequest;
import org.apache.kafka.common.requests.DeleteGroupsRequest;
import org.apache.kafka.common.requests.DeleteRecordsRequest;
import org.apache.kafka.common.requests.DeleteTopicsRequest;
import org.apache.kafka.common.requests.DescribeClusterRequest;
import org.apache.kafka.common.requests.DescribeConfigsRequest;
import org.apache.kafka.common.requests.DescribeGroupsRequest;
import org.apache.kafka.common.requests.DescribeLogDirsRequest;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.FindCoordinatorRequest;
import org.apache.kafka.common.requests.HeartbeatRequest;
import org.apache.kafka.common.requests.IncrementalAlterConfigsRequest;
import org.apache.kafka.common.requests.InitProducerIdRequest;
import org.apache.kafka.common.requests.JoinGroupRequest;
import org.apache.kafka.common.requests.LeaveGroupRequest;
import org.apache.kafka.common.requests.ListGroupsRequest;
import org.apache.kafka.common.requests.ListOffsetsRequest;
import org.apache.kafka.common.requests.ListPartitionReassignmentsRequest;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.OffsetCommitRequest;
import org.apache.kafka.common.requests.OffsetDeleteRequest;
import org.apache.kafka.common.requests.OffsetFetchRequest;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.SaslAuthenticateRequest;
import org.apache.kafka.common.requests.SaslHandshakeRequest;
import org.apache.kafka.common.requests.SyncGroupRequest;

/** The requests that are served, with their versions and handlers. Clients are offered exactly these. */
final class Routes {
    /** The requests that are answered before a login. */
    static final Set<ApiKeys> BEFORE_LOGIN =
            EnumSet.of(ApiKeys.API_VERSIONS, ApiKeys.SASL_HANDSHAKE, ApiKeys.SASL_AUTHENTICATE);

    /** Those whose handlers check each topic and group, or tell nothing of any. All others need the administrator. */
    private static final Set<ApiKeys> FOR_ALL_USERS = EnumSet.of(
            ApiKeys.METADATA,
            ApiKeys.PRODUCE,
            ApiKeys.INIT_PRODUCER_ID,
            ApiKeys.FETCH,
            ApiKeys.LIST_OFFSETS,
            ApiKeys.CREATE_TOPICS,
            ApiKeys.CREATE_PARTITIONS,
            ApiKeys.DELETE_TOPICS,
            ApiKeys.DELETE_RECORDS,
            ApiKeys.DESCRIBE_CONFIGS,
            ApiKeys.ALTER_CONFIGS,
            ApiKeys.INCREMENTAL_ALTER_CONFIGS,
            ApiKeys.DESCRIBE_CLUSTER,
            ApiKeys.LIST_PARTITION_REASSIGNMENTS,
            ApiKeys.FIND_COORDINATOR,
            ApiKeys.JOIN_GROUP,
            ApiKeys.SYNC_GROUP,
            ApiKeys.HEARTBEAT,
            ApiKeys.LEAVE_GROUP,
            ApiKeys.CONSUMER_GROUP_HEARTBEAT,
            ApiKeys.OFFSET_COMMIT,
            ApiKeys.OFFSET_FETCH,
            ApiKeys.OFFSET_DELETE,
            ApiKeys.LIST_GROUPS,
            ApiKeys.DESCRIBE_GROUPS,
            ApiKeys.CONSUMER_GROUP_DESCRIBE,
            ApiKeys.DELETE_GROUPS);

    private final Map<ApiKeys, Route> routes = new EnumMap<>(ApiKeys.class);
    private final Executor workers;

    private record Route(short oldest, short newest, Handler<AbstractRequest> handler) {}

    Routes(Groups groups, Executor workers) {
        this.workers = workers;
        add(ApiKeys.API_VERSIONS, 0, 4, ApiVersionsRequest.class, (request, call) -> done(offered()));
        add(
                ApiKeys.SASL_HANDSHAKE,
                0,
                1,
                SaslHandshakeRequest.class,
                (request, call) ->
                        done(call.client().login().handshake(request.data().mechanism(), call.version())));
        blocking(
                ApiKeys.SASL_AUTHENTICATE,
                0,
                2,
                SaslAuthenticateRequest.class,
                (request, call) ->
                        call.client().login().authenticate(request.data().authBytes()));
        addRecords();
        addAdministration();
        addGroups(groups);
    }

    Optional<Handler<AbstractRequest>> find(ApiKeys key, short version) {
        return Optional.ofNullable(routes.get(key))
                .filter(route -> version >= route.oldest && version <= route.newest)
                .map(Route::handler);
    }

    ApiVersionsResponseData offered() {
        ApiVersionsResponseData response = new ApiVersionsResponseData();
        routes.forEach((key, route) -> response.apiKeys()
                .add(new ApiVersionsResponseData.ApiVersion()
                        .setApiKey(key.id)
                        .setMinVersion(route.oldest)
                        .setMaxVersion(route.newest)));
        return response;
    }

    private void addRecords() {
        blocking(ApiKeys.METADATA, 0, 13, MetadataRequest.class, new MetadataHandler());
        // Versions before 3 are never used, but librdkafka stops compressing unless they are on offer.
        add(ApiKeys.PRODUCE, 0, 13, ProduceRequest.class, new ProduceHandler());
        blocking(ApiKeys.INIT_PRODUCER_ID, 0, 5, InitProducerIdRequest.class, new InitProducerIdHandler());
        add(ApiKeys.FETCH, 4, 18, FetchRequest.class, new FetchHandler(workers));
        blocking(ApiKeys.LIST_OFFSETS, 1, 7, ListOffsetsRequest.class, new ListOffsetsHandler());
    }

    private void addAdministration() {
        blocking(ApiKeys.CREATE_TOPICS, 2, 7, CreateTopicsRequest.class, new CreateTopicsHandler());
        blocking(ApiKeys.CREATE_PARTITIONS, 0, 3, CreatePartitionsRequest.class, new CreatePartitionsHandler());
        blocking(ApiKeys.DELETE_TOPICS, 1, 6, DeleteTopicsRequest.class, Deletions::deleteTopics);
        blocking(ApiKeys.DELETE_RECORDS, 0, 2, DeleteRecordsRequest.class, Deletions::deleteRecords);
        blocking(ApiKeys.DESCRIBE_CONFIGS, 1, 4, DescribeConfigsRequest.class, new DescribeConfigsHandler());
        blocking(ApiKeys.ALTER_CONFIGS, 0, 2, AlterConfigsRequest.class, ConfigChanges::replace);
        blocking(ApiKeys.INCREMENTAL_ALTER_CONFIGS, 0, 1, IncrementalAlterConfigsRequest.class, ConfigChanges::edit);
        blocking(ApiKeys.DESCRIBE_CLUSTER, 0, 2, DescribeClusterRequest.class, Cluster::describe);
        blocking(ApiKeys.DESCRIBE_LOG_DIRS, 1, 4, DescribeLogDirsRequest.class, Cluster::describeDisk);
        blocking(
                ApiKeys.LIST_PARTITION_REASSIGNMENTS,
                0,
                0,
                ListPartitionReassignmentsRequest.class,
                Cluster::listReassignments);
    }

    private void addGroups(Groups groups) {
        add(ApiKeys.FIND_COORDINATOR, 0, 4, FindCoordinatorRequest.class, new FindCoordinatorHandler());
        GroupGuard guard = new GroupGuard(groups);
        Membership members = new Membership(groups);
        add(
                ApiKeys.JOIN_GROUP,
                0,
                9,
                JoinGroupRequest.class,
                guard.admitting(request -> request.data().groupId(), members::join));
        add(
                ApiKeys.SYNC_GROUP,
                0,
                5,
                SyncGroupRequest.class,
                guard.admitting(request -> request.data().groupId(), members::sync));
        add(
                ApiKeys.HEARTBEAT,
                0,
                4,
                HeartbeatRequest.class,
                guard.admitting(request -> request.data().groupId(), members::heartbeat));
        add(
                ApiKeys.LEAVE_GROUP,
                0,
                5,
                LeaveGroupRequest.class,
                guard.admitting(request -> request.data().groupId(), members::leave));
        add(
                ApiKeys.CONSUMER_GROUP_HEARTBEAT,
                0,
                1,
                ConsumerGroupHeartbeatRequest.class,
                guard.admitting(request -> request.data().groupId(), members::reconcile));
        CommittedOffsets offsets = new CommittedOffsets(groups);
        add(
                ApiKeys.OFFSET_COMMIT,
                2,
                9,
                OffsetCommitRequest.class,
                guard.admitting(request -> request.data().groupId(), offsets::commit));
        add(ApiKeys.OFFSET_FETCH, 1, 9, OffsetFetchRequest.class, offsets::fetch);
        add(
                ApiKeys.OFFSET_DELETE,
                0,
                0,
                OffsetDeleteRequest.class,
                guard.admitting(request -> request.data().groupId(), offsets::delete));
        GroupAdministration admin = new GroupAdministration(groups, guard);
        add(ApiKeys.LIST_GROUPS, 0, 5, ListGroupsRequest.class, admin::list);
        add(ApiKeys.DESCRIBE_GROUPS, 0, 6, DescribeGroupsRequest.class, admin::describeClassic);
        add(ApiKeys.CONSUMER_GROUP_DESCRIBE, 0, 1, ConsumerGroupDescribeRequest.class, admin::describe);
        add(ApiKeys.DELETE_GROUPS, 0, 2, DeleteGroupsRequest.class, admin::delete);
    }

    private <R extends AbstractRequest> void blocking(
            ApiKeys key, int oldest, int newest, Class<R> type, Handler.Blocking<R> handler) {
        add(
                key,
                oldest,
                newest,
                type,
                (request, call) -> CompletableFuture.supplyAsync(() -> handler.respond(request, call), workers));
    }

    private <R extends AbstractRequest> void add(
            ApiKeys key, int oldest, int newest, Class<R> type, Handler<R> handler) {
        boolean forAll = FOR_ALL_USERS.contains(key) || BEFORE_LOGIN.contains(key);
        Handler<AbstractRequest> guarded = (request, call) -> forAll || call.isAdministrator()
                ? handler.handle(type.cast(request), call)
                : CompletableFuture.failedFuture(Errors.CLUSTER_AUTHORIZATION_FAILED.exception());
        routes.put(key, new Route((short) oldest, (short) newest, guarded));
    }

    private static CompletableFuture<ApiMessage> done(ApiMessage response) {
        return CompletableFuture.completedFuture(response);
    }
}
