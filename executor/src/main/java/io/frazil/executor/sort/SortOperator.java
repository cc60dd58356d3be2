package io.frazil.executor.sort;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Sort;
import io.frazil.core.state.EntryCursor;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.OperatorFactory;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.Reservation;
import org.jspecify.annotations.Nullable;

/** A stable sort. Each row is an entry whose key is its ordering and whose value is its weight and its row form. */
public final class SortOperator implements Operator {
    private final Slice slice;
    private final boolean withTies;
    private final OperatorContext context;
    private final KeyEncoder ordering;
    private final @Nullable Cutoff cutoff;
    private final SortBuffer buffer;
    private final Reservation reservation;
    private final SpilledRuns runs;
    private final Batch output;
    private final Bytes key = new Bytes();
    private final Bytes value = new Bytes();
    private final ByteReader reader = new ByteReader();
    private @Nullable EntryCursor sorted;

    private SortOperator(Sort node, Slice slice, OperatorContext context) {
        this.slice = slice;
        this.withTies = node.withTies();
        this.context = context;
        ordering = KeyEncoder.ordering(node.types(), node.order());
        cutoff = node.presorted() == 0 ? null : new Cutoff(node, slice.rowsNeeded());
        buffer = new SortBuffer(slice.rowsNeeded(), withTies);
        reservation = context.states().newReservation();
        runs = new SpilledRuns(context.states().newSpool());
        output = context.workspace().newBatch(node.types());
    }

    public static OperatorFactory compile(Sort node, ExpressionCompiler compiler) {
        Compiled<Slice> slice = Slice.compile(node, compiler);
        return context -> node.order().isEmpty()
                ? new LimitOperator(node, slice.open(context.environment()), context)
                : new SortOperator(node, slice.open(context.environment()), context);
    }

    @Override
    public void accept(int input, Batch changes) {
        int rows = cutoff == null ? changes.size() : cutoff.rowsBefore(changes);
        for (int row = 0; row < rows; row++) {
            if (buffer.admits(ordering.write(changes, row, key.clear()))) {
                RowForm.write(changes, row, value.clear().appendVarint(changes.weight(row)));
                buffer.add(key, value);
            }
        }
        if (reservation.resize(buffer.memoryBytes())) {
            spill();
        }
    }

    @Override
    public boolean isSatisfied() {
        return slice.isExhausted() || (cutoff != null && cutoff.isReached());
    }

    @Override
    public void endEpoch() {
        if (slice.isExhausted()) {
            return;
        }
        if (runs.isEmpty()) {
            sorted = buffer.takeSorted();
        } else {
            spill();
            sorted = runs.merge();
        }
    }

    @Override
    public boolean resume() {
        for (int rows = 0; sorted != null && rows < Batch.FULL_ROWS && !output.isFull(); rows++) {
            if (!sorted.next() || !emit(sorted)) {
                sorted = null;
                reservation.resize(0);
            }
        }
        output.drainTo(context.output());
        return sorted != null;
    }

    /** Returns false if the entry is past the end of the slice. */
    private boolean emit(EntryCursor entry) {
        if (slice.isExhausted() && !(withTies && entry.key().contentEquals(key))) {
            return false;
        }
        long weight = reader.reset(entry.value()).readVarint();
        long copies = withTies ? slice.takeWithTies(weight) : slice.take(weight);
        if (copies > 0) {
            RowForm.read(reader, output);
            output.endRow(copies);
        }
        if (withTies) {
            key.set(entry.key());
        }
        return true;
    }

    private void spill() {
        runs.add(buffer.takeSorted());
        reservation.resize(0);
    }
}
