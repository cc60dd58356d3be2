package io.frazil.kafka;

import io.frazil.core.batch.Batch;
import io.frazil.core.form.TextForm;
import io.frazil.core.option.Options;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceReader;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** Defines sources on topic {@code events}, and shows what they hold as text. */
public final class Sources {
    private Sources() {}

    /** Takes further options as keys and values in turn. */
    public static SourceDefinition define(List<SourceColumn> columns, String... options) {
        Map<String, String> values = new LinkedHashMap<>(Map.of("connector", "kafka", "topic", "events"));
        for (int i = 0; i < options.length; i += 2) {
            values.put(options[i], options[i + 1]);
        }
        return SourceDefinition.of(columns, new Options(values), "PLAIN", "JSON", Options.NONE);
    }

    /** The rows in a range, each batch followed by its bad records as {@code !offset reason}. */
    public static List<String> read(
            Feed feed, SourceDefinition source, int partition, long from, long to, int... columns) {
        List<String> lines = new ArrayList<>();
        try (BufferAllocator allocator = new RootAllocator();
                SourceReader reader = feed.newReader(source, columns, allocator)) {
            reader.seek(partition, from, to);
            for (DecodedBatch batch = reader.next(); batch != null; batch = reader.next()) {
                lines.addAll(show(batch.rows(columns)));
                batch.badRecords().forEach(bad -> lines.add("!" + bad.offset() + " " + bad.reason()));
            }
        }
        return lines;
    }

    /** Waits until all that the topic holds now is durable in the feed, and returns those offsets. */
    public static Offsets awaitFlush(Feed feed) {
        Offsets ends = feed.flushEnds();
        Polling.until(() -> feed.durableEnds().covers(ends));
        return ends;
    }

    public static List<String> show(Batch batch) {
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            StringJoiner values = new StringJoiner("|");
            for (int i = 0; i < batch.width(); i++) {
                Datum value = Datum.of(batch.column(i).type(), batch.column(i).get(row, new Cell()));
                values.add(TextForm.show(value, ZoneOffset.UTC));
            }
            rows.add(values.toString());
        }
        return rows;
    }
}
