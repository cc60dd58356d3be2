package io.frazil.engine.system;

import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.core.type.SqlType.TEXT;

import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.Moment;
import java.util.List;
import java.util.Optional;

/** Each source and table with a connector, with how many offsets it has applied and how many more it has yet to. */
final class SourcesView implements SystemView {
    @Override
    public String name() {
        return "sources";
    }

    @Override
    public List<Field> columns() {
        return List.of(
                new Field("schema", TEXT),
                new Field("name", TEXT),
                new Field("topic", TEXT),
                new Field("state", TEXT),
                new Field("last_error", TEXT),
                new Field("rows", INT8),
                new Field("lag", INT8));
    }

    @Override
    public void fill(CatalogState catalog, Moment moment, RowBuffer rows) {
        for (CatalogEntry entry : catalog.visible()) {
            Body.Source body = entry.body().connector().orElse(null);
            if (entry.body() instanceof Body.IcebergSource) {
                rows.add(entry.schema(), entry.name(), null, "queried", null, null, null);
            } else if (entry.body() instanceof Body.CaptureSource) {
                addCapture(entry, (Contents.Captures) moment.contents(entry.id()), rows);
            } else if (body != null) {
                Contents.Source source = moment.contents(entry.id()).input().orElseThrow();
                Optional<String> error = source.feed().lastError();
                String health = error.isPresent() ? "error" : "running";
                rows.add(
                        entry.schema(),
                        entry.name(),
                        body.definition().topic(),
                        body.paused() ? "paused" : health,
                        error.or(source.feed()::lastLoss).orElse(null),
                        source.applied().total() - source.start().total(),
                        source.feed().knownEnds().total() - source.applied().total());
            }
        }
    }

    /** Its lag is in bytes of the origin's log. */
    private static void addCapture(CatalogEntry entry, Contents.Captures source, RowBuffer rows) {
        Optional<String> error = source.capture().lastError();
        String health = error.isPresent() ? "error" : "running";
        rows.add(
                entry.schema(),
                entry.name(),
                null,
                source.isPaused() ? "paused" : health,
                error.orElse(null),
                source.changes(),
                source.capture().lag().stream().boxed().findFirst().orElse(null));
    }
}
