package io.frazil.engine;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.epoch.Cancellation;
import io.frazil.engine.epoch.EpochLoop;
import io.frazil.engine.pipeline.Moment;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicUsers;
import java.util.Optional;

/** What the topics need to know of the relations that use them. */
record TopicRelations(EpochLoop loop) implements TopicUsers {
    @Override
    public void release(Topic topic) {
        try (Moment moment = loop.moments().acquire()) {
            for (CatalogEntry entry : moment.catalog().all()) {
                if (entry.body().ownTopic().equals(Optional.of(topic.name()))) {
                    throw new SqlException(
                            SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                            "cannot drop topic " + topic.name() + " because " + entry.describe() + " depends on it");
                }
            }
        }
        if (!topic.holds().isEmpty()) {
            // Until the next checkpoint, recovery would read for a dropped source again.
            loop.awaitCheckpoint(Cancellation.NEVER);
        }
    }

    @Override
    public void startsMoved() {
        loop.renewMoment();
    }
}
