package io.frazil.engine.system;

import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.core.type.SqlType.TEXT;

import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.FillProgress;
import io.frazil.engine.pipeline.Moment;
import java.util.List;
import java.util.Optional;

/** Each materialized view. Its state is {@code error} while a row of its input fails, and {@code failed} for good. */
final class ViewsView implements SystemView {
    @Override
    public String name() {
        return "views";
    }

    @Override
    public List<Field> columns() {
        return List.of(
                new Field("schema", TEXT),
                new Field("name", TEXT),
                new Field("state", TEXT),
                new Field("last_error", TEXT),
                new Field("rows", INT8),
                new Field("state_bytes", INT8));
    }

    @Override
    public void fillUnowned(CatalogState catalog, Moment moment, RowBuffer rows) {
        for (FillProgress fill : moment.fills()) {
            CatalogEntry entry = fill.entry();
            if (entry.body() instanceof Body.MaterializedView
                    && catalog.find(entry.schema(), entry.name()).isEmpty()) {
                rows.add(entry.schema(), entry.name(), "filling", null, null, null);
            }
        }
    }

    @Override
    public void fill(CatalogState catalog, Moment moment, RowBuffer rows) {
        for (CatalogEntry entry : catalog.visible()) {
            if (!(entry.body() instanceof Body.MaterializedView)) {
                continue;
            }
            Contents contents = moment.contents(entry.id());
            Optional<String> error = contents.error().map(SqlException::getMessage);
            if (contents instanceof Contents.View view) {
                String state = error.isPresent() ? "error" : "running";
                rows.add(entry.schema(), entry.name(), state, error.orElse(null), view.rows(), view.stateBytes());
            } else {
                rows.add(entry.schema(), entry.name(), "failed", error.orElse(null), null, null);
            }
        }
    }
}
