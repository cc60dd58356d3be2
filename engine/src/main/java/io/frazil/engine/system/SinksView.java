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
import java.util.List;
import java.util.Locale;

/** Each sink, with its table and how much of it is committed. */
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
                new Field("spooled_bytes", INT8));
    }

    @Override
    public void fill(CatalogState catalog, Moment moment, RowBuffer rows) {
        for (CatalogEntry entry : catalog.visible()) {
            if (!(entry.body() instanceof Body.Sink)) {
                continue;
            }
            String table = entry.body() instanceof Body.IcebergSink body
                    ? body.definition().database() + "." + body.definition().table()
                    : null;
            Contents contents = moment.contents(entry.id());
            if (contents instanceof Contents.History history) {
                SinkStatus status = history.sink().status();
                rows.add(
                        entry.schema(),
                        entry.name(),
                        table,
                        entry.body() instanceof Body.IcebergSink sink && sink.paused()
                                ? "paused"
                                : status.state().name().toLowerCase(Locale.ROOT),
                        status.lastError(),
                        history.view().rows(),
                        history.stateBytes(),
                        status.spooledBytes());
            } else if (contents instanceof Contents.Discarded sink) {
                rows.add(entry.schema(), entry.name(), table, "running", null, sink.rows(), sink.stateBytes(), 0L);
            } else {
                String error = contents.error().map(SqlException::getMessage).orElse(null);
                rows.add(entry.schema(), entry.name(), table, "failed", error, null, null, null);
            }
        }
    }
}
