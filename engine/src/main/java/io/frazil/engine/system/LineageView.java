package io.frazil.engine.system;

import static io.frazil.core.type.SqlType.TEXT;

import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Moment;
import java.util.List;

/** One row for each edge of the pipeline: from a topic or Iceberg table to a source, and from a relation to one that names it. */
final class LineageView implements SystemView {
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
            entry.body()
                    .connector()
                    .ifPresent(source -> rows.add(source.definition().topic(), "topic", entry.displayName(), kind));
            if (entry.body() instanceof Body.IcebergSource source) {
                rows.add(
                        source.table().database() + "." + source.table().table(),
                        "iceberg table",
                        entry.displayName(),
                        kind);
            }
            entry.dependencies().stream().sorted().forEach(id -> {
                CatalogEntry upstream = SystemCatalog.find(id).orElseGet(() -> catalog.get(id));
                rows.add(upstream.displayName(), upstream.kind().noun(), entry.displayName(), kind);
            });
        }
    }
}
