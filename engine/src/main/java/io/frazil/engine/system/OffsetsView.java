package io.frazil.engine.system;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.core.type.SqlType.TEXT;

import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.Moment;
import io.frazil.iceberg.SourceOffset;
import io.frazil.kafka.source.Offsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One row for each partition of each source and each sink that it feeds, or one without a sink if it feeds none. An
 * offset is that of the next record. What is applied is as of the reader's moment; the others are as of now.
 */
final class OffsetsView implements SystemView {
    @Override
    public String name() {
        return "offsets";
    }

    @Override
    public List<Field> columns() {
        return List.of(
                new Field("source", TEXT),
                new Field("topic", TEXT),
                new Field("partition", INT4),
                new Field("log_end", INT8),
                new Field("applied", INT8),
                new Field("sink", TEXT),
                new Field("committed", INT8));
    }

    @Override
    public void fill(CatalogState catalog, Moment moment, RowBuffer rows) {
        for (CatalogEntry entry : catalog.visible()) {
            if (entry.body().connector().isPresent()) {
                Contents.Source source = moment.contents(entry.id()).input().orElseThrow();
                add(entry, source, committedBySink(source, catalog, moment), rows);
            }
        }
    }

    private static void add(CatalogEntry entry, Contents.Source source, Map<String, Offsets> sinks, RowBuffer rows) {
        String topic = source.body().definition().topic();
        Offsets ends = source.feed().knownEnds();
        for (int partition = 0; partition < ends.partitions(); partition++) {
            long end = ends.offset(partition);
            long applied = source.applied().offset(partition);
            if (sinks.isEmpty()) {
                rows.add(entry.displayName(), topic, partition, end, applied, null, null);
            }
            for (Map.Entry<String, Offsets> sink : sinks.entrySet()) {
                long committed = Math.min(applied, sink.getValue().offset(partition));
                rows.add(entry.displayName(), topic, partition, end, applied, sink.getKey(), committed);
            }
        }
    }

    private static Map<String, Offsets> committedBySink(Contents.Source source, CatalogState catalog, Moment moment) {
        Map<String, Offsets> sinks = new LinkedHashMap<>();
        for (CatalogEntry entry : catalog.visible()) {
            if (entry.body() instanceof Body.IcebergSink
                    && moment.contents(entry.id()) instanceof Contents.History history
                    && history.roots().contains(source.entry().id())) {
                List<SourceOffset> committed =
                        history.sink().status().committed().offsets();
                sinks.put(entry.displayName(), source.after(committed).start());
            } else if (entry.body() instanceof Body.KafkaSink
                    && moment.contents(entry.id()) instanceof Contents.Sent sent
                    && sent.roots().contains(source.entry().id())) {
                Map<Long, Offsets> committed = sent.sink().status().committed();
                sinks.put(
                        entry.displayName(),
                        committed.getOrDefault(source.entry().id(), source.start()));
            }
        }
        return sinks;
    }
}
