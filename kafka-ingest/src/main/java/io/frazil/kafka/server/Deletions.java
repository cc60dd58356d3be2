package io.frazil.kafka.server;

import io.frazil.kafka.server.Permissions.Use;
import io.frazil.kafka.topic.Topic;
import java.util.Objects;
import org.apache.kafka.common.message.DeleteRecordsRequestData.DeleteRecordsPartition;
import org.apache.kafka.common.message.DeleteRecordsRequestData.DeleteRecordsTopic;
import org.apache.kafka.common.message.DeleteRecordsResponseData;
import org.apache.kafka.common.message.DeleteRecordsResponseData.DeleteRecordsPartitionResult;
import org.apache.kafka.common.message.DeleteRecordsResponseData.DeleteRecordsTopicResult;
import org.apache.kafka.common.message.DeleteTopicsRequestData.DeleteTopicState;
import org.apache.kafka.common.message.DeleteTopicsResponseData;
import org.apache.kafka.common.message.DeleteTopicsResponseData.DeletableTopicResult;
import org.apache.kafka.common.requests.ApiError;
import org.apache.kafka.common.requests.DeleteRecordsRequest;
import org.apache.kafka.common.requests.DeleteRecordsResponse;
import org.apache.kafka.common.requests.DeleteTopicsRequest;

/** The requests that delete topics, and the oldest records of partitions. */
final class Deletions {
    private Deletions() {}

    static DeleteTopicsResponseData deleteTopics(DeleteTopicsRequest request, Call call) {
        DeleteTopicsResponseData response = new DeleteTopicsResponseData();
        request.topics().stream()
                .distinct()
                .forEach(wanted -> response.responses().add(delete(wanted, call)));
        return response;
    }

    static DeleteRecordsResponseData deleteRecords(DeleteRecordsRequest request, Call call) {
        DeleteRecordsResponseData response = new DeleteRecordsResponseData();
        for (DeleteRecordsTopic topic : request.data().topics()) {
            DeleteRecordsTopicResult results = new DeleteRecordsTopicResult().setName(topic.name());
            topic.partitions().forEach(wanted -> results.partitions().add(delete(topic.name(), wanted, call)));
            response.topics().add(results);
        }
        return response;
    }

    private static DeletableTopicResult delete(DeleteTopicState wanted, Call call) {
        DeletableTopicResult result =
                new DeletableTopicResult().setName(wanted.name()).setTopicId(wanted.topicId());
        try {
            Topic topic = call.topic(Use.MANAGE, Objects.requireNonNullElse(wanted.name(), ""), wanted.topicId());
            call.topics().drop(topic.name());
            return result.setName(topic.name()).setTopicId(topic.id());
        } catch (RuntimeException e) {
            ApiError refusal = Refusals.of(e);
            return result.setErrorCode(refusal.error().code()).setErrorMessage(refusal.message());
        }
    }

    private static DeleteRecordsPartitionResult delete(String name, DeleteRecordsPartition wanted, Call call) {
        int number = wanted.partitionIndex();
        DeleteRecordsPartitionResult result = new DeleteRecordsPartitionResult().setPartitionIndex(number);
        try {
            Topic topic = call.topic(Use.MANAGE, name);
            long offset = wanted.offset() == DeleteRecordsRequest.HIGH_WATERMARK
                    ? topic.partition(number).endOffset()
                    : wanted.offset();
            call.topics().deleteRecords(topic, number, offset);
            return result.setLowWatermark(topic.startOffset(number));
        } catch (RuntimeException e) {
            return result.setLowWatermark(DeleteRecordsResponse.INVALID_LOW_WATERMARK)
                    .setErrorCode(Refusals.of(e).error().code());
        }
    }
}
