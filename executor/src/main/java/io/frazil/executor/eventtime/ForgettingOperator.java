package io.frazil.executor.eventtime;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Forgetting;
import io.frazil.core.plan.Watermark;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Timestamps;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.OperatorFactory;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.ByteSlots;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.MapState;
import io.frazil.executor.state.StateGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code state_ttl}: makes another operator forget its idle keys.
 *
 * <p>Keys are forgotten as an epoch begins, so what a change meets depends on the epochs' times alone. For an input that
 * can retract, this keeps the rows that the operator still knows, and lets through only the retractions of those.
 */
public final class ForgettingOperator implements Operator {
    /** With no input, idle keys are cleared away at most this often. */
    private static final long TICK_MICROS = Timestamps.MICROS_PER_SECOND;

    private final long idleMicros;
    private final Environment environment;
    private final Operator operator;
    private final StateGroup forgotten;
    private final Upkeep upkeep;
    private final ByteSlots lastChanges = new ByteSlots();
    private final MapState keys;

    /** Each key, at a time that is not after its last change. */
    private final Timers timers;

    private final List<KeyBatch> sideKeys = new ArrayList<>();
    private final List<@Nullable KnownRows> known = new ArrayList<>();
    private final StateGroup knownStates = new StateGroup();
    private final Bytes key = new Bytes();
    private final Bytes time = new Bytes();
    private boolean begun;

    public ForgettingOperator(Forgetting node, OperatorFactory inner, OperatorContext context) {
        idleMicros = node.idleMicros();
        environment = context.environment();
        StateGroup states = new StateGroup();
        operator = inner.create(context.withStates(states.joining(context.states())));
        forgotten = node.sides().size() < node.inputs().size() ? states.only(0) : states;
        upkeep = new Upkeep(context);
        keys = context.states().newMap(lastChanges);
        timers = new Timers(upkeep);
        OperatorContext ofKnown = context.withStates(knownStates.joining(context.states()));
        for (Forgetting.Side side : node.sides()) {
            int input = sideKeys.size();
            List<SqlType> types = node.inputs().get(input).types();
            sideKeys.add(new KeyBatch(KeyEncoder.of(types, side.keys())));
            BatchConsumer admitted = changes -> pass(input, changes);
            known.add(side.appendOnly() ? null : new KnownRows(types, side.keys(), ofKnown.withOutput(admitted)));
        }
    }

    @Override
    public void accept(int input, Batch changes) {
        begin();
        if (input >= sideKeys.size()) {
            pass(input, changes);
            return;
        }
        touch(sideKeys.get(input).fill(changes));
        KnownRows rows = known.get(input);
        if (rows == null) {
            pass(input, changes);
        } else {
            rows.accept(changes);
        }
    }

    private void pass(int input, Batch changes) {
        operator.accept(input, changes);
        operator.finishWork();
    }

    private void touch(KeyBatch changed) {
        time.clear().appendLong(environment.now());
        int[] entries = keys.findOrAdd(changed);
        for (int row = 0; row < changed.size(); row++) {
            if (lastChanges.isEmpty(entries[row])) {
                timers.set(environment.now(), changed.get(row, key));
            }
            lastChanges.set(entries[row], time);
            keys.markChanged(entries[row]);
        }
        keys.relieve();
        upkeep.check();
    }

    private void begin() {
        if (begun) {
            return;
        }
        begun = true;
        long idleSince = Watermark.plus(environment.now(), -idleMicros);
        while (timers.takeDue(idleSince, key)) {
            int entry = keys.find(key);
            long lastChange = lastChanges.get(entry).readLong();
            if (lastChange > idleSince) {
                timers.set(lastChange, key);
            } else {
                keys.remove(entry);
                forgotten.forget(key);
                knownStates.forget(key);
            }
            keys.relieve();
            upkeep.step();
        }
    }

    @Override
    public void endEpoch() {
        begin();
        begun = false;
        known.stream().filter(Objects::nonNull).forEach(KnownRows::endEpoch);
        operator.endEpoch();
        operator.finishWork();
    }

    @Override
    public long nextDueTime() {
        long first = timers.first();
        return first == NEVER ? NEVER : Watermark.floor(first + idleMicros + TICK_MICROS - 1, TICK_MICROS, 0);
    }
}
