package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogEntry;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns late rows, and the errors of a sink or of a view that skips them, into dead letters. An error that comes and goes within an
 * epoch makes none, and a letter stays when its row is later retracted.
 */
final class SkippedRows {
    private static final int MOST_HELD = 10_000;

    private record Fault(
            SqlState state, String message, @Nullable String detail) {}

    private final DeadLetters letters;
    private final Map<Fault, Long> held = new LinkedHashMap<>();
    private long epoch = -1;
    private long sequence;

    SkippedRows(Supplier<CatalogEntry> relation, Workspace workspace) {
        letters = new DeadLetters(relation, workspace);
    }

    void add(Batch errors, Stamp stamp, BatchConsumer deadLetters) {
        for (int row = 0; row < errors.size(); row++) {
            add(RowErrors.read(errors, row), errors.weight(row), stamp, deadLetters);
        }
    }

    void add(SqlException error, long weight, Stamp stamp, BatchConsumer deadLetters) {
        held.merge(new Fault(error.state(), error.getMessage(), error.detail()), weight, Long::sum);
        if (held.size() > MOST_HELD) {
            flush(stamp, deadLetters);
        }
    }

    void flush(Stamp stamp, BatchConsumer deadLetters) {
        if (stamp.number() != epoch) {
            epoch = stamp.number();
            sequence = 0;
        }
        held.forEach((fault, copies) -> {
            SqlException error = new SqlException(fault.state, fault.message).withDetail(fault.detail);
            for (long copy = 0; copy < copies; copy++) {
                letters.reportRow(error, stamp, sequence++, deadLetters);
            }
        });
        held.clear();
        letters.flush(deadLetters);
    }
}
