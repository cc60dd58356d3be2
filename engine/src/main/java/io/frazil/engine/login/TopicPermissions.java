package io.frazil.engine.login;

import io.frazil.core.login.User;
import io.frazil.engine.access.Rights;
import io.frazil.engine.access.Securable;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.authority.Ownership;
import io.frazil.engine.epoch.EpochLoop;
import io.frazil.kafka.server.Permissions;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.Topics;
import io.frazil.sql.catalog.Privilege;

/** What GRANT allows a user of the Kafka port, as of each request. */
public record TopicPermissions(User user, Topics topics, EpochLoop loop) implements Permissions {
    private Rights rights() {
        return loop.moments().catalog().access().rightsOf(user.role());
    }

    @Override
    public boolean isAdministrator() {
        return rights().isSuperuser();
    }

    /** Only those who could create a topic learn that it is missing. */
    @Override
    public boolean allows(Use use, String name) {
        Rights rights = rights();
        if (rights.isSuperuser()) {
            return true;
        }
        Topic topic = topics.find(name).orElse(null);
        if (topic == null) {
            return rights.has(Privilege.CREATE, Securable.DATABASE);
        }
        Securable object = Authority.securable(topic);
        return switch (use) {
            case DESCRIBE -> rights.hasAny(object);
            case READ -> rights.has(Privilege.SELECT, object);
            case WRITE -> rights.has(Privilege.INSERT, object);
            case MANAGE -> rights.owns(object);
        };
    }

    @Override
    public void created(Topic topic) {
        Ownership.assign(topic, user.role(), topics, loop);
    }
}
