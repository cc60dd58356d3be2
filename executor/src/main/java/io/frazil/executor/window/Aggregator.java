package io.frazil.executor.window;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.WindowCall;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.functions.Accumulator;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.Retraction;
import java.util.List;

/** One aggregate call over the stored rows that it is given. */
final class Aggregator {
    private static final int ONLY_GROUP = 0;

    private final int[] argumentColumns;
    private final int filter;
    private final Column[] arguments;
    private final Accumulator accumulator;
    private final Retraction retraction;
    private final SqlType type;
    private final Cell cell = new Cell();

    Aggregator(WindowCall call, FunctionRegistry functions, Partition partition) {
        argumentColumns = call.arguments().stream().mapToInt(Integer::intValue).toArray();
        filter = call.filter();
        type = call.type();
        List<SqlType> types =
                call.arguments().stream().map(partition.types()::get).toList();
        arguments = types.stream()
                .map(partition.environment().workspace()::newColumn)
                .toArray(Column[]::new);
        accumulator = functions.newAccumulator(
                call.function(), types, type, partition.environment().zone());
        accumulator.ensureCapacity(1);
        retraction = functions.function(call.function()).retraction();
    }

    SqlType type() {
        return type;
    }

    Retraction retraction() {
        return retraction;
    }

    /** Whether the result is the least or the greatest of the {@linkplain #readCandidate candidates}. */
    boolean picksExtreme() {
        return retraction == Retraction.LEAST || retraction == Retraction.GREATEST;
    }

    /** Reads the one argument of a row, and returns false if it is null or filtered out. */
    boolean readCandidate(RowCursor row, Cell target) {
        if (!passes(row)) {
            return false;
        }
        RowForm.read(row.column(argumentColumns[0]), type.isWord(), target);
        return !target.isNull();
    }

    void reset() {
        accumulator.reset(ONLY_GROUP);
    }

    void add(RowCursor row, long weight) {
        if (passes(row)) {
            for (int i = 0; i < arguments.length; i++) {
                arguments[i].clear();
                RowForm.read(row.column(argumentColumns[i]), arguments[i]);
            }
            accumulator.add(arguments, 0, ONLY_GROUP, weight);
        }
    }

    void setResult(Slot slot) {
        try {
            accumulator.result(ONLY_GROUP, cell);
            slot.set(cell);
        } catch (SqlException failure) {
            slot.setError(failure);
        }
    }

    void save(Bytes out) {
        accumulator.save(ONLY_GROUP, out);
    }

    void load(ByteReader in) {
        accumulator.load(ONLY_GROUP, in);
    }

    private boolean passes(RowCursor row) {
        return filter == AggregateCall.NO_FILTER || (!row.word(filter, cell).isNull() && cell.getBoolean());
    }
}
