package io.frazil.engine.system;

import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.core.type.SqlType.TEXT;

import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.Moment;
import io.frazil.iceberg.SinkStatus;
import io.frazil.kafka.sink.TopicSinkStatus;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Each sink, with its table or topic and how much of it is committed. */
final class SinksView implements SystemView {
    @Override
    public String name() {
        return "sinks";
    }

    @Override
    public List<Field> columns() {
        return List.of(
                new Field("schema", TEXT),
                new Field("name", TEXT),
                new Field("iceberg_table", TEXT),
                new Field("state", TEXT),
                new Field("last_error", TEXT),
                new Field("rows", INT8),
                new Field("state_bytes", INT8),
                new Field("spooled_bytes", INT8),
                new Field("topic", TEXT));
    }

    @Override
    public void fill(CatalogState catalog, Moment moment, RowBuffer rows) {
        for (CatalogEntry entry : catalog.visible()) {
            if (entry.body() instanceof Body.Sink sink) {
                Status status = status(sink, moment.contents(entry.id()));
                rows.add(
                        entry.schema(),
                        entry.name(),
                        sink instanceof Body.IcebergSink body
                                ? body.definition().database() + "."
                                        + body.definition().table()
                                : null,
                        status.state,
                        status.lastError,
                        status.rows,
                        status.stateBytes,
                        status.spooledBytes,
                        sink instanceof Body.KafkaSink body
                                ? body.definition().target().topic()
                                : null);
            }
        }
    }

    private static Status status(Body.Sink sink, Contents contents) {
        if (contents instanceof Contents.History history) {
            SinkStatus status = history.sink().status();
            return new Status(
                    state(sink, status.state()),
                    status.lastError(),
                    history.view().rows(),
                    history.stateBytes(),
                    status.spooledBytes());
        }
        if (contents instanceof Contents.Sent sent) {
            TopicSinkStatus status = sent.sink().status();
            return new Status(
                    state(sink, status.state()),
                    status.lastError(),
                    sent.messages(),
                    sent.stateBytes(),
                    status.spooledBytes());
        }
        if (contents instanceof Contents.Discarded discarded) {
            return new Status("running", null, discarded.rows(), discarded.stateBytes(), 0L);
        }
        return new Status(
                "failed", contents.error().map(SqlException::getMessage).orElse(null), null, null, null);
    }

    private static String state(Body.Sink sink, Enum<?> unlessPaused) {
        return sink.paused() ? "paused" : unlessPaused.name().toLowerCase(Locale.ROOT);
    }

    private record Status(
            String state,
            @Nullable String lastError,
            @Nullable Long rows,
            @Nullable Long stateBytes,
            @Nullable Long spooledBytes) {}
}
