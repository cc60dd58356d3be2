package io.frazil.engine.pipeline;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.RowRules;
import io.frazil.kafka.cdc.CapturedTable;
import io.frazil.kafka.decode.TextRowDecoder;
import io.frazil.kafka.source.Change;
import io.frazil.kafka.source.DecodedBatch;
import java.util.Map;

/** A table that follows one of a PostgreSQL database. Its {@link CaptureNode} gives it the changes. */
final class CapturedTableNode extends FedTableNode {
    private final CaptureNode source;
    private final DeadLetterNode deadLetters;
    private final DeadLetters letters;
    private final TextRowDecoder decoder;
    private long time;

    CapturedTableNode(CatalogEntry entry, NodeState state, CaptureNode source, Intake.Surroundings surroundings) {
        super(entry, state, surroundings.resources());
        this.source = source;
        deadLetters = surroundings.deadLetters();
        letters = new DeadLetters(() -> this.entry, workspace);
        decoder = new TextRowDecoder(
                entry.layout().columns().stream()
                        .map(column -> new Field(column.name(), column.type()))
                        .toList(),
                captured().table().columns().stream()
                        .mapToInt(CapturedTable.Column::place)
                        .toArray(),
                workspace.allocator(),
                this::takeAndReport);
        source.add(this);
    }

    Body.Captured captured() {
        return entry.body().capturedFrom().orElseThrow();
    }

    CaptureNode source() {
        return source;
    }

    @Override
    RowRules rules() {
        return captured().rules();
    }

    @Override
    Map<Integer, Expression> expressions() {
        return captured().expressions();
    }

    void beginChanges(long epochTime) {
        time = epochTime;
    }

    void change(Change change, ByteReader values, long offset) {
        decoder.add(change, values, offset);
    }

    void endChanges() {
        decoder.flush();
    }

    private void takeAndReport(DecodedBatch changes) {
        take(changes, 0, time);
        letters.reportRecords(captured().table().displayName(), changes.badRecords(), time, deadLetters::accept);
    }

    @Override
    void dropped() {
        source.remove(this);
        super.dropped();
    }

    @Override
    void close() {
        decoder.close();
        super.close();
    }
}
