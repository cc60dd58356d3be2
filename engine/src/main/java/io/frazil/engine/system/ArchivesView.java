package io.frazil.engine.system;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.core.type.SqlType.TEXT;

import io.frazil.core.type.Field;
import io.frazil.engine.archive.ArchiveStatus;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.system.inventory.SessionFacts;
import io.frazil.kafka.topic.Topic;
import java.util.List;

/** Each partition of each archived topic, as of now. */
final class ArchivesView implements SystemView {
    @Override
    public String name() {
        return "archives";
    }

    @Override
    public List<Field> columns() {
        return List.of(
                new Field("topic", TEXT),
                new Field("partition", INT4),
                new Field("iceberg_table", TEXT),
                new Field("state", TEXT),
                new Field("last_error", TEXT),
                new Field("archived_offset", INT8),
                new Field("local_start_offset", INT8));
    }

    /** Topics are no part of the catalog. */
    @Override
    public void fill(CatalogState catalog, Moment moment, RowBuffer rows) {}

    @Override
    public void fill(SessionFacts session, RowBuffer rows) {
        for (ArchiveStatus status : visibleTo(session)) {
            Topic topic = status.topic();
            for (int partition = 0; partition < topic.partitionCount(); partition++) {
                rows.add(
                        topic.name(),
                        partition,
                        status.table(),
                        status.state(),
                        status.lastError(),
                        status.archive().endOffset(partition),
                        topic.partition(partition).startOffset());
            }
        }
    }

    static List<ArchiveStatus> visibleTo(SessionFacts session) {
        return session.archives().stream()
                .filter(status -> session.authority().rights().hasAny(Authority.securable(status.topic())))
                .toList();
    }
}
