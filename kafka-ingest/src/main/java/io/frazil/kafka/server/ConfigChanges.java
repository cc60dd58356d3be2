package io.frazil.kafka.server;

import io.frazil.core.error.SqlException;
import io.frazil.kafka.server.Permissions.Use;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicSetting;
import io.frazil.kafka.topic.TopicSettings;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.admin.AlterConfigOp.OpType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.message.AlterConfigsRequestData;
import org.apache.kafka.common.message.AlterConfigsResponseData;
import org.apache.kafka.common.message.IncrementalAlterConfigsRequestData;
import org.apache.kafka.common.message.IncrementalAlterConfigsResponseData;
import org.apache.kafka.common.requests.AlterConfigsRequest;
import org.apache.kafka.common.requests.ApiError;
import org.apache.kafka.common.requests.IncrementalAlterConfigsRequest;
import org.jspecify.annotations.Nullable;

/** The requests that change the settings of topics. A setting that would not be honoured is refused. */
final class ConfigChanges {
    private ConfigChanges() {}

    /** The older request, which gives all of a topic's settings at once. */
    static AlterConfigsResponseData replace(AlterConfigsRequest request, Call call) {
        AlterConfigsResponseData response = new AlterConfigsResponseData();
        for (AlterConfigsRequestData.AlterConfigsResource resource :
                request.data().resources()) {
            ApiError result = alter(
                    resource.resourceType(),
                    resource.resourceName(),
                    settings -> replaced(settings, resource),
                    request.validateOnly(),
                    call);
            response.responses()
                    .add(new AlterConfigsResponseData.AlterConfigsResourceResponse()
                            .setResourceType(resource.resourceType())
                            .setResourceName(resource.resourceName())
                            .setErrorCode(result.error().code())
                            .setErrorMessage(result.message()));
        }
        return response;
    }

    static IncrementalAlterConfigsResponseData edit(IncrementalAlterConfigsRequest request, Call call) {
        IncrementalAlterConfigsResponseData response = new IncrementalAlterConfigsResponseData();
        for (IncrementalAlterConfigsRequestData.AlterConfigsResource resource :
                request.data().resources()) {
            ApiError result = alter(
                    resource.resourceType(),
                    resource.resourceName(),
                    settings -> edited(settings, resource),
                    request.data().validateOnly(),
                    call);
            response.responses()
                    .add(new IncrementalAlterConfigsResponseData.AlterConfigsResourceResponse()
                            .setResourceType(resource.resourceType())
                            .setResourceName(resource.resourceName())
                            .setErrorCode(result.error().code())
                            .setErrorMessage(result.message()));
        }
        return response;
    }

    /** Sets one setting or, without a value, resets it. */
    static TopicSettings set(TopicSettings settings, String key, @Nullable String value) {
        try {
            if (value != null) {
                return settings.with(key, value);
            }
            return TopicSetting.named(key).isPresent() ? settings.without(key) : settings;
        } catch (SqlException e) {
            throw new InvalidConfigurationException(e.getMessage() + (e.hint() == null ? "" : ". " + e.hint()), e);
        }
    }

    private static ApiError alter(
            byte type, String name, UnaryOperator<TopicSettings> change, boolean validateOnly, Call call) {
        try {
            if (type != ConfigResource.Type.TOPIC.id()) {
                throw new InvalidRequestException("only the settings of topics can be changed");
            }
            Topic topic = call.topic(Use.MANAGE, name);
            if (validateOnly) {
                TopicSettings unused = change.apply(topic.settings());
            } else {
                call.topics().alter(name, change);
            }
            return ApiError.NONE;
        } catch (RuntimeException e) {
            return Refusals.of(e);
        }
    }

    private static TopicSettings replaced(TopicSettings settings, AlterConfigsRequestData.AlterConfigsResource wanted) {
        TopicSettings result = settings;
        for (TopicSetting setting : TopicSetting.values()) {
            result = result.without(setting.key());
        }
        for (AlterConfigsRequestData.AlterableConfig config : wanted.configs()) {
            result = set(result, config.name(), config.value());
        }
        return result;
    }

    private static TopicSettings edited(
            TopicSettings settings, IncrementalAlterConfigsRequestData.AlterConfigsResource wanted) {
        TopicSettings result = settings;
        for (IncrementalAlterConfigsRequestData.AlterableConfig config : wanted.configs()) {
            if (config.configOperation() == OpType.DELETE.id()) {
                result = set(result, config.name(), null);
            } else if (config.configOperation() == OpType.SET.id() && config.value() != null) {
                result = set(result, config.name(), config.value());
            } else {
                throw new InvalidConfigurationException(config.name() + " can only be set to a value, or deleted");
            }
        }
        return result;
    }
}
