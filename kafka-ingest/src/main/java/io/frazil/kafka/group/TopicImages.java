package io.frazil.kafka.group;

import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.Topics;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.metadata.PartitionRecord;
import org.apache.kafka.common.metadata.RemoveTopicRecord;
import org.apache.kafka.common.metadata.TopicRecord;
import org.apache.kafka.coordinator.group.GroupCoordinator;
import org.apache.kafka.image.MetadataDelta;
import org.apache.kafka.image.MetadataImage;
import org.apache.kafka.image.MetadataProvenance;
import org.apache.kafka.image.TopicImage;

/** Tells the coordinator of the topics, in the form in which a Kafka controller would. Thread-safe. */
final class TopicImages {
    private final Topics topics;
    private final GroupCoordinator coordinator;
    private final int brokerId;
    private MetadataImage image = MetadataImage.EMPTY;

    TopicImages(Topics topics, GroupCoordinator coordinator, int brokerId) {
        this.topics = topics;
        this.coordinator = coordinator;
        this.brokerId = brokerId;
    }

    /** Hands over what has changed since the last call. */
    synchronized void publish() {
        List<Topic> current = topics.list();
        Set<Uuid> ids = current.stream().map(Topic::id).collect(Collectors.toSet());
        MetadataDelta delta = new MetadataDelta.Builder().setImage(image).build();
        for (Uuid id : image.topics().topicsById().keySet()) {
            if (!ids.contains(id)) {
                delta.replay(new RemoveTopicRecord().setTopicId(id));
            }
        }
        current.forEach(topic -> add(topic, delta));
        image = delta.apply(new MetadataProvenance(Math.max(0, image.offset()) + 1, 0, 0, true));
        coordinator.onMetadataUpdate(delta, image);
    }

    private void add(Topic topic, MetadataDelta delta) {
        TopicImage known = image.topics().getTopic(topic.id());
        if (known == null) {
            delta.replay(new TopicRecord().setName(topic.name()).setTopicId(topic.id()));
        }
        for (int number = known == null ? 0 : known.partitions().size(); number < topic.partitionCount(); number++) {
            delta.replay(new PartitionRecord()
                    .setTopicId(topic.id())
                    .setPartitionId(number)
                    .setLeader(brokerId)
                    .setReplicas(List.of(brokerId))
                    .setIsr(List.of(brokerId)));
        }
    }
}
