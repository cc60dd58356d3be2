package io.frazil.engine.authority;

import io.frazil.engine.access.Access;
import io.frazil.engine.access.Acl;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Securable;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.sql.catalog.Relation;
import java.util.ArrayList;
import java.util.List;

/** Gives new objects their owner, whichever statement has made them. */
public final class Ownership {
    private Ownership() {}

    /** {@code after}, with {@code creator} owning the schemas and relations that {@code before} did not show. */
    public static CatalogState assign(CatalogState before, CatalogState after, long creator) {
        List<Securable> created = new ArrayList<>();
        after.schemas().stream()
                .filter(schema -> !before.schemas().contains(schema))
                .forEach(schema -> created.add(Securable.schema(schema)));
        if (creator != Role.ADMINISTRATOR) {
            after.visible().stream()
                    .filter(entry -> entry.kind() != Relation.Kind.INDEX)
                    .filter(entry -> before.isHidden(entry.id()) || before.find(entry.id()).isEmpty())
                    .forEach(entry -> created.add(Securable.relation(entry.id())));
        }
        created.removeIf(after.access()::lists);
        Access access = after.access();
        for (Securable object : created) {
            access = access.with(Acl.ownedBy(object, creator));
        }
        return created.isEmpty() ? after : after.withAccess(access);
    }
}
