package io.frazil.engine.system;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.core.type.SqlType.TEXT;

import io.frazil.core.type.Field;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.FillProgress;
import io.frazil.engine.pipeline.Moment;
import java.util.List;

/** Each view or sink that is being filled, as of now. */
final class FillsView implements SystemView {
    @Override
    public String name() {
        return "fills";
    }

    @Override
    public List<Field> columns() {
        return List.of(
                new Field("schema", TEXT),
                new Field("name", TEXT),
                new Field("kind", TEXT),
                new Field("phase", TEXT),
                new Field("rows_read", INT8),
                new Field("rows_expected", INT8),
                new Field("percent", INT4));
    }

    @Override
    public void fill(CatalogState catalog, Moment moment, RowBuffer rows) {
        for (FillProgress fill : moment.fills()) {
            CatalogEntry entry = fill.entry();
            boolean catchingUp = fill.isCatchingUp();
            long read = fill.rowsRead();
            long expected = fill.rowsExpected();
            rows.add(
                    entry.schema(),
                    entry.name(),
                    entry.kind().noun(),
                    catchingUp ? "catching up" : "reading",
                    read,
                    expected,
                    catchingUp ? 100 : Math.min(100, 100 * read / Math.max(1, expected)));
        }
    }
}
