package io.frazil.executor.aggregate;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Aggregate;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.state.EntrySet;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.MapState;
import io.frazil.executor.state.ParkedKeys;
import io.frazil.functions.FunctionRegistry;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Folds changes into their groups as they come. At the end of an epoch, each group that was touched and whose row
 * differs retracts the old row and gives the new one; a group without rows is forgotten, unless it is the only one.
 *
 * <p>If the groups are evicted within an epoch, the keys of the touched ones are <em>parked</em> in a state of their
 * own, which is empty again when the epoch ends.
 */
public final class AggregateOperator implements Operator {
    /** The input on which the partials of a {@link PreAggregator} arrive. */
    public static final int PARTIALS = 1;

    private static final Bytes NO_BYTES = new Bytes(0);

    private final OperatorContext context;
    private final boolean global;
    private final KeyBatch keys;
    private final Groups groups;
    private final MapState state;
    private final ParkedKeys parked;
    private final List<CallState> calls;
    private final GroupEmitter emitter;
    private final EntrySet touched = new EntrySet();
    private final Bytes key = new Bytes();
    /** Picks columns of a partial so that its keys are where a row of the input has them. */
    private final int[] partialAsRow;

    private final Bytes partial = new Bytes();
    private final ByteReader partialReader = new ByteReader();
    private int[] globalGroup = {};
    private long[] weights = {};
    private boolean emitting;
    private boolean anyParked;
    private int emitted;
    /** The memory that one batch's groups took after the last eviction in this epoch, or -1 until that is known. */
    private long workingSetBytes;

    public AggregateOperator(Aggregate node, FunctionRegistry registry, OperatorContext context) {
        this.context = context;
        global = node.keys().isEmpty();
        keys = new KeyBatch(KeyEncoder.of(node.input().types(), node.keys()));
        groups = new Groups(new ShownKeys(node, context.isAdHoc()));
        state = context.states().newMap(groups);
        parked = new ParkedKeys(context.states());
        Map<List<Integer>, DistinctValues> distinctValues = new HashMap<>();
        calls = node.calls().stream()
                .map(call -> new CallDefinition(node, call, registry, context).newState(groups, distinctValues))
                .toList();
        emitter = new GroupEmitter(node, groups, calls, context);
        partialAsRow = IntStream.range(0, node.input().types().size())
                .map(column -> Math.max(0, node.keys().indexOf(column)))
                .toArray();
    }

    @Override
    public void initialize() {
        if (global) {
            touched.add(state.findOrAdd(NO_BYTES));
        }
    }

    @Override
    public void accept(int input, Batch changes) {
        if (input == PARTIALS) {
            merge(changes);
        } else {
            add(changes);
        }
        relieveWithinEpoch();
    }

    private void merge(Batch partials) {
        Batch asRows = partials.select(partialAsRow);
        int[] groupOfRow = findGroups(asRows);
        for (int row = 0; row < partials.size(); row++) {
            touched.add(groupOfRow[row]);
            groups.add(groupOfRow[row], asRows, row, partials.weight(row));
            partialReader.reset(partials.column(partials.width() - 1).getBytes(row, partial));
            for (CallState call : calls) {
                ((AccumulatedCall) call).merge(groupOfRow[row], partialReader);
            }
        }
    }

    private void add(Batch changes) {
        int[] groupOfRow = findGroups(changes);
        if (changes.size() > weights.length) {
            weights = new long[Math.max(changes.size(), 2 * weights.length)];
        }
        for (int row = 0; row < changes.size(); row++) {
            weights[row] = changes.weight(row);
            touched.add(groupOfRow[row]);
            groups.add(groupOfRow[row], changes, row, weights[row]);
        }
        for (CallState call : calls) {
            call.add(changes, keys, groupOfRow, weights);
        }
    }

    @Override
    public void endEpoch() {
        if (anyParked) {
            parkTouched();
        }
        workingSetBytes = 0;
        emitting = true;
    }

    @Override
    public boolean resume() {
        if (!emitting) {
            return false;
        }
        for (int count = 0; emitting && count < Batch.FULL_ROWS; count++) {
            emitting = anyParked ? emitParked() : emitTouched();
        }
        emitter.flush();
        return emitting;
    }

    private int[] findGroups(Batch changes) {
        keys.fill(changes);
        if (!global) {
            return state.findOrAdd(keys);
        }
        if (changes.size() > globalGroup.length) {
            globalGroup = new int[changes.size()];
        }
        Arrays.fill(globalGroup, state.findOrAdd(NO_BYTES));
        return globalGroup;
    }

    /** Evicting groups that every batch needs again, such as one huge string_agg, would free nothing for long. */
    private void relieveWithinEpoch() {
        if (workingSetBytes < 0) {
            workingSetBytes = state.memoryBytes();
        }
        if (state.isUnderPressure() && state.memoryBytes() >= 2 * workingSetBytes) {
            parkTouched();
            state.evict();
            workingSetBytes = -1;
        }
    }

    private void parkTouched() {
        for (int i = 0; i < touched.size(); i++) {
            state.markChanged(touched.get(i));
        }
        parked.add(state, touched);
        touched.clear();
        anyParked = true;
    }

    private boolean emitTouched() {
        if (emitted == touched.size()) {
            touched.clear();
            emitted = 0;
            return false;
        }
        int group = touched.get(emitted++);
        state.key(group, key);
        emit(group);
        return true;
    }

    private boolean emitParked() {
        anyParked = parked.take(key);
        int group = anyParked ? state.find(key) : MapState.NONE;
        if (group != MapState.NONE) {
            emit(group);
            // A key can come back twice, and a query does not remember the row that it gave.
            if (context.isAdHoc()) {
                state.remove(group);
            }
            state.relieve();
        }
        return anyParked;
    }

    private void emit(int group) {
        if (groups.rowCount(group) == 0 && !global) {
            emitter.retract(group);
            state.remove(group);
        } else {
            emitter.update(group, key);
            if (!context.isAdHoc()) {
                state.markChanged(group);
            }
        }
    }
}
