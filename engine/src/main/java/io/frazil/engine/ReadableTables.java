package io.frazil.engine;

import io.frazil.engine.archive.Archives;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.Body;
import io.frazil.iceberg.SinkDefinition;
import io.frazil.iceberg.catalog.EmbeddedCatalog.Listed;
import io.frazil.sql.catalog.Privilege;
import java.util.function.Predicate;

/** The tables of the embedded catalog that a role may read. A table has the privileges of what writes it. */
record ReadableTables(Authority authority, Archives archives) implements Predicate<Listed> {
    @Override
    public boolean test(Listed table) {
        return authority.isSuperuser()
                || archives.topicOf(table.database(), table.table())
                        .filter(topic -> authority.rights().has(Privilege.SELECT, Authority.securable(topic)))
                        .isPresent()
                || authority.catalog().visible().stream()
                        .anyMatch(entry -> entry.body() instanceof Body.IcebergSink sink
                                && writes(sink.definition(), table)
                                && authority.mayRead(entry));
    }

    private static boolean writes(SinkDefinition sink, Listed table) {
        return sink.catalog().isEmbedded()
                && sink.database().equals(table.database())
                && sink.table().equals(table.table());
    }
}
