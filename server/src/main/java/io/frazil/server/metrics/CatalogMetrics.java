package io.frazil.server.metrics;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Column;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.session.PreparedStatement;
import io.frazil.core.session.Result;
import io.frazil.core.session.Session;
import io.frazil.core.type.Field;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.List;

/** The metrics of sources, views, sinks and archives, which are queries over {@code frazil_catalog}. */
final class CatalogMetrics {
    /** A query whose last columns are the values of {@code metrics}, and whose others are their labels. */
    private record Family(String query, List<Metric> metrics) {
        Family(String query, Metric... metrics) {
            this(query, List.of(metrics));
        }
    }

    private static final String NAME = "CASE schema WHEN 'public' THEN name ELSE schema || '.' || name END";

    private static final List<Family> FAMILIES = List.of(
            status("source"),
            new Family(
                    "SELECT " + NAME + " AS source, rows, lag FROM frazil_catalog.sources",
                    new Metric("frazil.source.records.total", "Offsets or captured rows applied to views"),
                    new Metric(
                            "frazil.source.lag",
                            "Offsets waiting to be applied, or bytes of a captured database's log")),
            status("view"),
            new Family(
                    "SELECT " + NAME + " AS view, rows, state_bytes FROM frazil_catalog.views",
                    new Metric("frazil.view.rows", "The rows of a materialized view"),
                    new Metric("frazil.view.state.bytes", "Its operators' state, in memory or not")),
            status("sink"),
            new Family(
                    "SELECT " + NAME + " AS sink, rows, state_bytes, spooled_bytes FROM frazil_catalog.sinks",
                    new Metric("frazil.sink.rows", "The rows or messages of a sink, committed or not"),
                    new Metric("frazil.sink.state.bytes", "Its operators' state, in memory or not"),
                    new Metric("frazil.sink.spooled.bytes", "What it has yet to commit")),
            new Family(
                    "SELECT sink, sum(applied - committed)::int8 FROM frazil_catalog.offsets"
                            + " WHERE sink IS NOT NULL GROUP BY sink",
                    new Metric("frazil.sink.lag", "Offsets applied to views but not committed by a sink")),
            new Family(
                    "SELECT DISTINCT topic, state, 1 FROM frazil_catalog.archives",
                    new Metric("frazil.archive.status", "1, for the state that the archive of a topic is in")));

    private CatalogMetrics() {}

    private static Family status(String kind) {
        return new Family(
                "SELECT %s AS %s, state, 1 FROM frazil_catalog.%ss".formatted(NAME, kind, kind),
                new Metric("frazil." + kind + ".status", "1, for the state that a " + kind + " is in"));
    }

    static void read(Session session, MeterRegistry registry) {
        for (Family family : FAMILIES) {
            PreparedStatement query =
                    session.prepare(session.parse(family.query).get(0), List.of());
            try (BatchCursor rows = ((Result.Rows) session.execute(query, List.of(), true)).cursor()) {
                rows.drainTo(batch -> add(family.metrics, query.columns(), batch, registry));
            }
            session.sync();
        }
    }

    private static void add(List<Metric> metrics, List<Field> columns, Batch batch, MeterRegistry registry) {
        int labelCount = columns.size() - metrics.size();
        Bytes text = new Bytes();
        for (int row = 0; row < batch.size(); row++) {
            Tags labels = Tags.empty();
            for (int label = 0; label < labelCount; label++) {
                labels = labels.and(
                        columns.get(label).name(),
                        batch.column(label).getBytes(row, text).toString());
            }
            for (int metric = 0; metric < metrics.size(); metric++) {
                Column values = batch.column(labelCount + metric);
                if (!values.isNull(row)) {
                    metrics.get(metric).set(registry, labels, values.getLong(row));
                }
            }
        }
    }
}
