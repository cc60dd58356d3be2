package io.frazil.kafka.server;

import io.frazil.kafka.server.Permissions.Use;
import io.frazil.kafka.topic.TopicSetting;
import io.frazil.kafka.topic.TopicSettings;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.message.DescribeConfigsRequestData.DescribeConfigsResource;
import org.apache.kafka.common.message.DescribeConfigsResponseData;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResourceResult;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResult;
import org.apache.kafka.common.requests.ApiError;
import org.apache.kafka.common.requests.DescribeConfigsRequest;
import org.apache.kafka.common.requests.DescribeConfigsResponse.ConfigSource;
import org.apache.kafka.common.requests.DescribeConfigsResponse.ConfigType;

/** Gives the settings of topics and of the broker. */
final class DescribeConfigsHandler implements Handler.Blocking<DescribeConfigsRequest> {
    /** How the broker behaves, in the terms that tools look for. */
    private static final Map<String, String> BROKER = Map.of(
            "auto.create.topics.enable",
            "true",
            "default.replication.factor",
            "1",
            "delete.topic.enable",
            "true",
            "log.retention.bytes",
            TopicSetting.RETENTION_BYTES.initial(),
            "log.retention.ms",
            TopicSetting.RETENTION_MS.initial(),
            "message.max.bytes",
            TopicSetting.MAX_MESSAGE_BYTES.initial(),
            "node.id",
            Integer.toString(Broker.ID),
            "num.partitions",
            "1");

    @Override
    public DescribeConfigsResponseData respond(DescribeConfigsRequest request, Call call) {
        return new DescribeConfigsResponseData()
                .setResults(request.data().resources().stream()
                        .distinct()
                        .map(resource -> describe(resource, call))
                        .toList());
    }

    static Stream<DescribeConfigsResourceResult> describe(TopicSettings settings) {
        return Arrays.stream(TopicSetting.values())
                .map(setting -> entry(setting.key(), settings.get(setting))
                        .setConfigType((setting.isNumber() ? ConfigType.LONG : ConfigType.STRING).id())
                        .setConfigSource(
                                (settings.isSet(setting) ? ConfigSource.TOPIC_CONFIG : ConfigSource.DEFAULT_CONFIG)
                                        .id()));
    }

    private static DescribeConfigsResult describe(DescribeConfigsResource resource, Call call) {
        DescribeConfigsResult result = new DescribeConfigsResult()
                .setResourceType(resource.resourceType())
                .setResourceName(resource.resourceName());
        List<String> keys = resource.configurationKeys();
        try {
            return result.setErrorMessage(null)
                    .setConfigs(settingsOf(resource, call)
                            .filter(entry -> keys == null || keys.isEmpty() || keys.contains(entry.name()))
                            .toList());
        } catch (RuntimeException e) {
            ApiError refusal = Refusals.of(e);
            return result.setErrorCode(refusal.error().code()).setErrorMessage(refusal.message());
        }
    }

    private static Stream<DescribeConfigsResourceResult> settingsOf(DescribeConfigsResource resource, Call call) {
        return switch (ConfigResource.Type.forId(resource.resourceType())) {
            case TOPIC ->
                describe(call.topic(Use.DESCRIBE, resource.resourceName()).settings());
            // Without a name, the request is for what has been changed for all brokers.
            case BROKER ->
                resource.resourceName().isEmpty()
                        ? Stream.empty()
                        : BROKER.entrySet().stream()
                                .sorted(Map.Entry.comparingByKey())
                                .map(fact ->
                                        entry(fact.getKey(), fact.getValue()).setReadOnly(true));
            default -> throw new InvalidRequestException("Frazil has settings only for topics and its broker");
        };
    }

    private static DescribeConfigsResourceResult entry(String key, String value) {
        return new DescribeConfigsResourceResult()
                .setName(key)
                .setValue(value)
                .setDocumentation(null)
                .setConfigType(ConfigType.STRING.id())
                .setConfigSource(ConfigSource.DEFAULT_CONFIG.id());
    }
}
