package io.frazil.kafka.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.kafka.ControlledDisk;
import io.frazil.kafka.OpenPorts;
import io.frazil.kafka.topic.Topics;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.ConsumerGroupDescribeRequestData;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.DeleteGroupsRequestData;
import org.apache.kafka.common.message.DeleteTopicsRequestData;
import org.apache.kafka.common.message.DescribeConfigsRequestData;
import org.apache.kafka.common.message.DescribeGroupsRequestData;
import org.apache.kafka.common.message.DescribeLogDirsRequestData;
import org.apache.kafka.common.message.HeartbeatRequestData;
import org.apache.kafka.common.message.JoinGroupRequestData;
import org.apache.kafka.common.message.LeaveGroupRequestData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetDeleteRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ApiVersionsResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A response that has a field which its version lacks cannot be written, and today's clients would never notice. */
@Timeout(120)
class OfferedVersionsTest {
    private static final String TOPIC = "events";
    private static final String GROUP = "team";

    @Test
    void everyVersionOnOfferIsAnswered(@TempDir Path folder) throws IOException {
        OpenPorts ports = new OpenPorts();
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (Topics topics = new Topics(new ControlledDisk().storage(), folder);
                KafkaServer server = ports.serve(topics, 0);
                Socket socket = new Socket(loopback, server.port())) {
            topics.create(TOPIC, 1);
            ApiVersionsResponse offer = (ApiVersionsResponse) exchange(socket, new ApiVersionsRequestData(), (short) 0);
            for (ApiVersionsResponseData.ApiVersion offered : offer.data().apiKeys()) {
                ApiKeys key = ApiKeys.forId(offered.apiKey());
                if (key == ApiKeys.SASL_HANDSHAKE || key == ApiKeys.SASL_AUTHENTICATE) {
                    continue;
                }
                for (int version = Math.max(offered.minVersion(), key.oldestVersion());
                        version <= offered.maxVersion();
                        version++) {
                    assertThat(exchange(socket, sample(key, version), (short) version)
                                    .errorCounts())
                            .as("%s version %d", key, version)
                            .doesNotContainKeys(Errors.UNKNOWN_SERVER_ERROR, Errors.UNSUPPORTED_VERSION);
                }
            }
        } finally {
            ports.close();
        }
    }

    private static ApiMessage sample(ApiKeys key, int version) {
        return switch (key) {
            case PRODUCE -> new ProduceRequestData().setAcks((short) 1);
            case JOIN_GROUP -> join("joined-" + version);
            case SYNC_GROUP -> new SyncGroupRequestData().setGroupId(GROUP);
            case HEARTBEAT -> new HeartbeatRequestData().setGroupId(GROUP);
            case LEAVE_GROUP -> new LeaveGroupRequestData().setGroupId(GROUP);
            case OFFSET_COMMIT -> commit();
            case OFFSET_FETCH -> fetchOffsets(version);
            case OFFSET_DELETE -> new OffsetDeleteRequestData().setGroupId(GROUP);
            case DESCRIBE_GROUPS -> new DescribeGroupsRequestData().setGroups(List.of(GROUP, "joined-0", "missing"));
            case CONSUMER_GROUP_DESCRIBE -> new ConsumerGroupDescribeRequestData().setGroupIds(List.of(GROUP));
            case DELETE_GROUPS -> new DeleteGroupsRequestData().setGroupsNames(List.of("missing", "joined-0"));
            case METADATA -> new MetadataRequestData().setTopics(version == 0 ? List.of() : null);
            case DESCRIBE_LOG_DIRS -> new DescribeLogDirsRequestData().setTopics(null);
            case CREATE_TOPICS -> create("made-" + version);
            case DELETE_TOPICS -> delete("made-" + version, version);
            case DESCRIBE_CONFIGS -> describeSettings();
            default -> key.messageType.newRequest();
        };
    }

    private static ApiMessage join(String group) {
        JoinGroupRequestData join = new JoinGroupRequestData()
                .setGroupId(group)
                .setProtocolType("test")
                .setSessionTimeoutMs(60_000);
        join.protocols().add(new JoinGroupRequestData.JoinGroupRequestProtocol().setName("any"));
        return join;
    }

    private static ApiMessage commit() {
        return new OffsetCommitRequestData()
                .setGroupId(GROUP)
                .setTopics(List.of(new OffsetCommitRequestData.OffsetCommitRequestTopic()
                        .setName(TOPIC)
                        .setPartitions(List.of(
                                new OffsetCommitRequestData.OffsetCommitRequestPartition(),
                                new OffsetCommitRequestData.OffsetCommitRequestPartition().setPartitionIndex(9)))));
    }

    private static ApiMessage fetchOffsets(int version) {
        OffsetFetchRequestData fetch = new OffsetFetchRequestData();
        return version >= 8
                ? fetch.setGroups(List.of(new OffsetFetchRequestData.OffsetFetchRequestGroup()
                        .setGroupId(GROUP)
                        .setTopics(null)))
                : fetch.setGroupId(GROUP)
                        .setTopics(List.of(new OffsetFetchRequestData.OffsetFetchRequestTopic()
                                .setName(TOPIC)
                                .setPartitionIndexes(List.of(0, 9))));
    }

    private static ApiMessage create(String name) {
        CreateTopicsRequestData create = new CreateTopicsRequestData();
        create.topics()
                .add(new CreateTopicsRequestData.CreatableTopic()
                        .setName(name)
                        .setNumPartitions(1)
                        .setReplicationFactor((short) 1));
        return create;
    }

    private static ApiMessage delete(String name, int version) {
        DeleteTopicsRequestData delete = new DeleteTopicsRequestData();
        return version >= 6
                ? delete.setTopics(List.of(new DeleteTopicsRequestData.DeleteTopicState().setName(name)))
                : delete.setTopicNames(List.of(name));
    }

    private static ApiMessage describeSettings() {
        return new DescribeConfigsRequestData()
                .setResources(List.of(new DescribeConfigsRequestData.DescribeConfigsResource()
                        .setResourceType(ConfigResource.Type.TOPIC.id())
                        .setResourceName(TOPIC)));
    }

    private static AbstractResponse exchange(Socket socket, ApiMessage request, short version) throws IOException {
        RequestHeader header = new RequestHeader(ApiKeys.forId(request.apiKey()), version, "test", 1);
        ByteBuffer sent = RequestUtils.serialize(header.data(), header.headerVersion(), request, version);
        socket.getOutputStream()
                .write(ByteBuffer.allocate(Integer.BYTES + sent.remaining())
                        .putInt(sent.remaining())
                        .put(sent)
                        .array());
        DataInputStream in = new DataInputStream(socket.getInputStream());
        return AbstractResponse.parseResponse(ByteBuffer.wrap(in.readNBytes(in.readInt())), header);
    }
}
