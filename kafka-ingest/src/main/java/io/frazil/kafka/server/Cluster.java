package io.frazil.kafka.server;

import io.frazil.kafka.topic.Topic;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.EndpointType;
import org.apache.kafka.common.errors.MismatchedEndpointTypeException;
import org.apache.kafka.common.message.DescribeClusterResponseData;
import org.apache.kafka.common.message.DescribeClusterResponseData.DescribeClusterBroker;
import org.apache.kafka.common.message.DescribeLogDirsRequestData.DescribableLogDirTopic;
import org.apache.kafka.common.message.DescribeLogDirsResponseData;
import org.apache.kafka.common.message.DescribeLogDirsResponseData.DescribeLogDirsPartition;
import org.apache.kafka.common.message.DescribeLogDirsResponseData.DescribeLogDirsResult;
import org.apache.kafka.common.message.DescribeLogDirsResponseData.DescribeLogDirsTopic;
import org.apache.kafka.common.message.ListPartitionReassignmentsResponseData;
import org.apache.kafka.common.requests.DescribeClusterRequest;
import org.apache.kafka.common.requests.DescribeLogDirsRequest;
import org.apache.kafka.common.requests.ListPartitionReassignmentsRequest;

/** The requests by which tools learn of the cluster, which is one broker with one disk. */
final class Cluster {
    private Cluster() {}

    static DescribeClusterResponseData describe(DescribeClusterRequest request, Call call) {
        if (request.data().endpointType() != EndpointType.BROKER.id()) {
            throw new MismatchedEndpointTypeException("Frazil is one broker, and has no controllers");
        }
        DescribeClusterResponseData response = new DescribeClusterResponseData()
                .setClusterId(call.topics().clusterId().toString())
                .setControllerId(Broker.ID);
        response.brokers()
                .add(new DescribeClusterBroker()
                        .setBrokerId(Broker.ID)
                        .setHost(call.broker().host())
                        .setPort(call.broker().port()));
        return response;
    }

    /** The size of each partition. The folder is named as it is within the data folder. */
    static DescribeLogDirsResponseData describeDisk(DescribeLogDirsRequest request, Call call) {
        List<DescribeLogDirsTopic> topics = call.visibleTopics().stream()
                .map(topic -> sizes(topic, request))
                .filter(topic -> !topic.partitions().isEmpty())
                .toList();
        return new DescribeLogDirsResponseData()
                .setResults(
                        List.of(new DescribeLogDirsResult().setLogDir("topics").setTopics(topics)));
    }

    /** With one broker, no partition is ever on the move. */
    static ListPartitionReassignmentsResponseData listReassignments(
            ListPartitionReassignmentsRequest request, Call call) {
        return new ListPartitionReassignmentsResponseData().setErrorMessage(null);
    }

    private static DescribeLogDirsTopic sizes(Topic topic, DescribeLogDirsRequest request) {
        IntStream numbers = IntStream.range(0, topic.partitionCount());
        if (!request.isAllTopicPartitions()) {
            DescribableLogDirTopic wanted = request.data().topics().find(topic.name());
            numbers = numbers.filter(
                    number -> wanted != null && wanted.partitions().contains(number));
        }
        return new DescribeLogDirsTopic()
                .setName(topic.name())
                .setPartitions(numbers.mapToObj(number -> new DescribeLogDirsPartition()
                                .setPartitionIndex(number)
                                .setPartitionSize(topic.partition(number).diskBytes()))
                        .toList());
    }
}
