package io.frazil.executor.aggregate;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.ColumnWords;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.type.SqlType;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;
import io.frazil.executor.state.KeyNumbers;
import io.frazil.executor.state.Reservation;
import io.frazil.functions.FunctionRegistry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sums up one worker's rows by group, so that a group is sent to its owner once and a hot key does not pile up there.
 *
 * <p>It gives <em>partials</em>: the keys as they were spelled, then the saved accumulators of all calls in one value.
 * The weight is that of the rows, and may be 0. Where groups turn out to have few rows each, rows are passed on as they
 * are for a while. Nothing is kept between epochs.
 */
public final class PreAggregator implements Operator {
    /** The groups should stay in the processor's cache. */
    private static final int MOST_BYTES = 1 << 20;
    /** Making and merging a partial costs about as much as sending this many rows. */
    private static final int ROWS_WORTH_A_PARTIAL = 4;

    private static final int PASSED_PER_ROW_TRIED = 16;
    /** Accumulators that have held more groups are made anew, which frees their memory. */
    private static final int MOST_GROUPS_REUSED = 256;

    private final int[] keyColumns;
    private final List<AccumulatedCall> calls;
    private final BatchConsumer passed;
    private final RowBuffer partials;
    private final Reservation reservation;
    private final Bytes scratch = new Bytes();
    private KeyNumbers groups = new KeyNumbers();
    private @Nullable FewGroups firstGroups;
    private long[] groupWeights = {};
    private int[] groupOfRow = {};
    private long[] weights = {};
    private long rowsHeld;
    private long rowsToPass;

    /** The context's output takes the partials, and {@code passed} the rows that are not summed up. */
    public PreAggregator(Aggregate node, FunctionRegistry registry, OperatorContext context, BatchConsumer passed) {
        this.passed = passed;
        keyColumns = node.keys().stream().mapToInt(Integer::intValue).toArray();
        calls = node.calls().stream()
                .map(call -> new AccumulatedCall(new CallDefinition(node, call, registry, context)))
                .toList();
        partials = new RowBuffer(context, partialTypes(node));
        reservation = context.states().newReservation();
    }

    public static List<SqlType> partialTypes(Aggregate node) {
        List<SqlType> types =
                new ArrayList<>(node.types().subList(0, node.keys().size()));
        types.add(SqlType.BYTEA);
        return types;
    }

    @Override
    public void accept(int input, Batch changes) {
        if (rowsToPass > 0) {
            rowsToPass -= changes.size();
            passed.accept(changes);
            return;
        }
        if (changes.size() > weights.length) {
            weights = new long[Math.max(changes.size(), 2 * weights.length)];
            groupOfRow = new int[weights.length];
        }
        findGroups(changes);
        ColumnWords.words(changes.weights(), weights);
        for (int row = 0; row < changes.size(); row++) {
            groupWeights[groupOfRow[row]] += weights[row];
        }
        for (AccumulatedCall call : calls) {
            call.add(changes, groupOfRow, weights);
        }
        rowsHeld += changes.size();
        long bytes = memoryBytes();
        if (reservation.resize(bytes) || bytes >= MOST_BYTES) {
            emitPartials();
        }
    }

    @Override
    public void endEpoch() {
        if (rowsHeld > 0) {
            emitPartials();
        }
    }

    private void findGroups(Batch changes) {
        int size = changes.size();
        if (keyColumns.length == 0) {
            Arrays.fill(groupOfRow, 0, size, groupOf(changes, 0));
        } else if (size >= FewGroups.MOST && groups.size() < FewGroups.MOST) {
            if (firstGroups == null) {
                firstGroups = new FewGroups(keyColumns);
            }
            firstGroups.find(changes, groupOfRow);
            for (int row = 0; row < size; row++) {
                if (groupOfRow[row] == FewGroups.MISSING) {
                    groupOfRow[row] = groupOf(changes, row);
                    firstGroups.add(row, groupOfRow[row]);
                }
            }
        } else {
            for (int row = 0; row < size; row++) {
                groupOfRow[row] = groupOf(changes, row);
            }
        }
    }

    private int groupOf(Batch changes, int row) {
        int known = groups.size();
        RowForm.write(changes, keyColumns, row, scratch.clear());
        int group = groups.numberOf(scratch);
        if (group == known) {
            if (group == groupWeights.length) {
                groupWeights = Arrays.copyOf(groupWeights, 2 * group + 8);
            }
            groupWeights[group] = 0;
            for (AccumulatedCall call : calls) {
                call.reset(group);
            }
        }
        return group;
    }

    private void emitPartials() {
        Batch batch = partials.batch();
        for (int group = 0; group < groups.size(); group++) {
            ByteReader key = groups.key(group);
            for (int i = 0; i < keyColumns.length; i++) {
                RowForm.read(key, batch.column(i));
            }
            scratch.clear();
            for (AccumulatedCall call : calls) {
                call.save(group, scratch);
            }
            batch.column(keyColumns.length).appendBytes(scratch);
            partials.endRow(groupWeights[group]);
        }
        partials.flush();
        if (rowsHeld < (long) ROWS_WORTH_A_PARTIAL * groups.size()) {
            rowsToPass = PASSED_PER_ROW_TRIED * rowsHeld;
        }
        forgetGroups();
    }

    private void forgetGroups() {
        if (groups.size() > MOST_GROUPS_REUSED || memoryBytes() >= MOST_BYTES / 2) {
            calls.forEach(AccumulatedCall::clear);
            groupWeights = new long[0];
        }
        groups = new KeyNumbers();
        if (firstGroups != null) {
            firstGroups.clear();
        }
        rowsHeld = 0;
        reservation.resize(0);
    }

    private long memoryBytes() {
        long bytes = groups.memoryBytes() + (long) Long.BYTES * groupWeights.length;
        for (AccumulatedCall call : calls) {
            bytes += call.memoryBytes();
        }
        return bytes;
    }
}
