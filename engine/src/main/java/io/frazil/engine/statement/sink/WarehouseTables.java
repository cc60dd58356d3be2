package io.frazil.engine.statement.sink;

import io.frazil.engine.access.Acl;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Securable;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.epoch.Commit;
import io.frazil.engine.session.Execution;
import io.frazil.iceberg.SinkDefinition;
import java.util.Optional;

/** A table of the embedded warehouse outlives its sink, and a new sink on it can read it. So it has an owner of its own. */
public final class WarehouseTables {
    private WarehouseTables() {}

    /** Gives a new sink's table to the session's role, or throws if it is somebody else's. */
    static void claim(SinkDefinition sink, Execution execution) {
        Authority authority = execution.authority();
        long role = authority.rights().role();
        Securable table = Securable.icebergTable(sink.database(), sink.table());
        if (!sink.catalog().isEmbedded()) {
            return;
        }
        Acl owned = Acl.ownedBy(table, role);
        if (execution.services().resources().warehouse().hasTableOf(sink)) {
            if (!authority.rights().hasPrivilegesOf(Role.REACH_OUTSIDE)) {
                authority.requireOwner(table, "Iceberg table " + sink.database() + "." + sink.table());
            }
        } else if (authority.catalog().access().acl(table).owner() != role) {
            // No rollback removes the table that is about to be made.
            execution
                    .services()
                    .loop()
                    .commit(
                            Commit.of(catalog ->
                                    catalog.withAccess(catalog.access().with(owned))),
                            execution.session());
        }
        // Also when it is the role's already: a statement that races with this one may claim it, and then fail.
        execution.editAccess(access -> access.with(owned));
    }

    /** The table of a relation, if that is a sink into the embedded warehouse. */
    public static Optional<Securable> writtenBy(CatalogEntry entry) {
        return entry.body() instanceof Body.IcebergSink sink
                        && sink.definition().catalog().isEmbedded()
                ? Optional.of(Securable.icebergTable(
                        sink.definition().database(), sink.definition().table()))
                : Optional.empty();
    }
}
