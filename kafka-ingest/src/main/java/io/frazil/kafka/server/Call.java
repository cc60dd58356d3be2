package io.frazil.kafka.server;

import io.frazil.kafka.server.Permissions.Use;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicSettings;
import io.frazil.kafka.topic.Topics;
import java.util.List;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.network.ClientInformation;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SecurityProtocol;

/**
 * What a handler knows of a request besides its body. Every topic that a request names passes through here, with what
 * the request does to it; a refusal is thrown as Kafka's error.
 */
record Call(RequestHeader header, Client client, Topics topics) {
    short version() {
        return header.apiVersion();
    }

    Broker broker() {
        return client.broker();
    }

    boolean allows(Use use, String topic) {
        return client.permissions().allows(use, topic);
    }

    boolean isAdministrator() {
        return client.permissions().isAdministrator();
    }

    /** Makes a topic, which belongs to the client. It blocks. */
    Topic create(String name, int partitions, TopicSettings settings) {
        check(Use.MANAGE, name);
        Topic topic = topics.create(name, partitions, settings);
        client.permissions().created(topic);
        return topic;
    }

    /** For a topic that need not exist. */
    void check(Use use, String topic) {
        if (!allows(use, topic)) {
            throw Errors.TOPIC_AUTHORIZATION_FAILED.exception();
        }
    }

    Topic topic(Use use, String name) {
        Topic topic = topics.find(name).orElse(null);
        check(use, name);
        if (topic == null) {
            throw Errors.UNKNOWN_TOPIC_OR_PARTITION.exception();
        }
        return topic;
    }

    /** Finds a topic as a request names it, which is by id in later versions. */
    Topic topic(Use use, String name, Uuid id) {
        if (id.equals(Uuid.ZERO_UUID)) {
            return topic(use, name);
        }
        Topic topic = topics.find(id).orElseThrow(Errors.UNKNOWN_TOPIC_ID::exception);
        check(use, topic.name());
        return topic;
    }

    /** For a request that is about every topic. */
    List<Topic> visibleTopics() {
        return topics.list().stream()
                .filter(topic -> allows(Use.DESCRIBE, topic.name()))
                .toList();
    }

    /** For the group coordinator, which reads the version, the client's id and its address. */
    RequestContext context() {
        return new RequestContext(
                header,
                "",
                client.address(),
                KafkaPrincipal.ANONYMOUS,
                ListenerName.forSecurityProtocol(SecurityProtocol.PLAINTEXT),
                SecurityProtocol.PLAINTEXT,
                ClientInformation.EMPTY,
                false);
    }
}
