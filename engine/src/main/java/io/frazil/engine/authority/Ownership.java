package io.frazil.engine.authority;

import io.frazil.engine.access.Acl;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Securable;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.epoch.Cancellation;
import io.frazil.engine.epoch.Commit;
import io.frazil.engine.epoch.EpochLoop;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.Topics;
import io.frazil.sql.catalog.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.common.Uuid;

/** Gives new objects their owner, whichever statement has made them. */
public final class Ownership {
    private Ownership() {}

    /** {@code after}, with {@code creator} owning the schemas and relations that {@code before} did not show. */
    public static CatalogState assign(CatalogState before, CatalogState after, long creator) {
        List<Securable> created = new ArrayList<>();
        after.schemas().stream()
                .filter(schema -> !before.schemas().contains(schema) && !CatalogState.isTemporary(schema))
                .forEach(schema -> created.add(Securable.schema(schema)));
        if (creator != Role.ADMINISTRATOR) {
            after.visible().stream()
                    .filter(entry -> entry.kind() != Relation.Kind.INDEX)
                    .filter(entry -> before.isHidden(entry.id())
                            || before.find(entry.id()).isEmpty())
                    .forEach(entry -> created.add(Securable.relation(entry.id())));
        }
        created.removeIf(after.access()::lists);
        List<Acl> owned =
                created.stream().map(object -> Acl.ownedBy(object, creator)).toList();
        return owned.isEmpty() ? after : after.withAccess(after.access().with(owned));
    }

    /** Gives a new topic its owner, at once and durably, and forgets the topics that are gone. */
    public static void assign(Topic topic, long creator, Topics topics, EpochLoop loop) {
        if (creator == Role.ADMINISTRATOR) {
            return;
        }
        Acl owned = Acl.ownedBy(Authority.securable(topic), creator);
        Predicate<Securable> exists = object -> object.kind() != Securable.Kind.TOPIC
                || topics.find(Uuid.fromString(object.key())).isPresent();
        loop.commit(
                Commit.of(catalog ->
                        catalog.withAccess(catalog.access().with(owned).retaining(exists))),
                Cancellation.NEVER);
    }
}
