package io.frazil.engine.system;

import static io.frazil.core.type.SqlType.TEXT;

import io.frazil.core.type.Field;
import io.frazil.engine.archive.ArchiveStatus;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.system.inventory.SessionFacts;
import java.util.List;
import java.util.Optional;

/**
 * One row for each edge of the pipeline: from a topic or Iceberg table to what reads it, from a relation to one that
 * names it, from a sink to what it writes, and from a topic to its archive.
 */
final class LineageView implements SystemView {
    private static final String TOPIC = "topic";
    private static final String ICEBERG_TABLE = "iceberg table";

    @Override
    public String name() {
        return "lineage";
    }

    @Override
    public List<Field> columns() {
        return List.of(
                new Field("upstream", TEXT),
                new Field("upstream_kind", TEXT),
                new Field("downstream", TEXT),
                new Field("downstream_kind", TEXT));
    }

    @Override
    public void fill(CatalogState catalog, Moment moment, RowBuffer rows) {
        for (CatalogEntry entry : catalog.visible()) {
            String kind = entry.kind().noun();
            origin(entry.body()).ifPresent(end -> rows.add(end.name, end.kind, entry.displayName(), kind));
            entry.dependencies().stream().sorted().forEach(id -> {
                CatalogEntry upstream = SystemCatalog.find(id).orElseGet(() -> catalog.get(id));
                rows.add(upstream.displayName(), upstream.kind().noun(), entry.displayName(), kind);
            });
            destination(entry.body()).ifPresent(end -> rows.add(entry.displayName(), kind, end.name, end.kind));
        }
    }

    @Override
    public void fill(SessionFacts session, RowBuffer rows) {
        for (ArchiveStatus status : ArchivesView.visibleTo(session)) {
            rows.add(status.topic().name(), TOPIC, status.table(), ICEBERG_TABLE);
        }
    }

    private static Optional<End> origin(Body body) {
        return body instanceof Body.IcebergSource source
                ? Optional.of(
                        End.table(source.table().database(), source.table().table()))
                : body.connector().map(source -> End.topic(source.definition().topic(), body));
    }

    private static Optional<End> destination(Body body) {
        if (body instanceof Body.IcebergSink sink) {
            return Optional.of(
                    End.table(sink.definition().database(), sink.definition().table()));
        }
        return body instanceof Body.KafkaSink sink
                ? Optional.of(End.topic(sink.definition().target().topic(), body))
                : Optional.empty();
    }

    /** An end of an edge that is no relation. */
    private record End(String name, String kind) {
        static End table(String database, String table) {
            return new End(database + "." + table, ICEBERG_TABLE);
        }

        static End topic(String name, Body user) {
            return new End(name, user.ownTopic().isPresent() ? TOPIC : "outside topic");
        }
    }
}
