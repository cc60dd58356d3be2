package io.frazil.engine.system;

import static io.frazil.core.type.SqlType.TEXT;

import io.frazil.core.form.TextForm;
import io.frazil.core.plan.Watermark;
import io.frazil.core.type.Field;
import io.frazil.core.value.Datum;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Moment;
import io.frazil.sql.catalog.ColumnDefinition;
import java.time.ZoneOffset;
import java.util.List;

/** Each column that has a watermark, with its value as text. That is null until the watermark first advances. */
final class WatermarksView implements SystemView {
    @Override
    public String name() {
        return "watermarks";
    }

    @Override
    public List<Field> columns() {
        return List.of(
                new Field("schema", TEXT),
                new Field("name", TEXT),
                new Field("column_name", TEXT),
                new Field("watermark", TEXT));
    }

    @Override
    public void fill(CatalogState catalog, Moment moment, RowBuffer rows) {
        for (CatalogEntry entry : catalog.visible()) {
            moment.watermarks(entry.id()).forEach((index, value) -> {
                ColumnDefinition column = entry.layout().columns().get(index);
                String text = value == Watermark.NONE
                        ? null
                        : TextForm.show(Datum.ofWord(column.type(), value), ZoneOffset.UTC);
                rows.add(entry.schema(), entry.name(), column.name(), text);
            });
        }
    }
}
