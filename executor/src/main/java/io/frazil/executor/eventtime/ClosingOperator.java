package io.frazil.executor.eventtime;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.plan.Closing;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.OperatorFactory;
import io.frazil.executor.state.Expiry;
import io.frazil.executor.state.StateGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Keeps late changes from another operator, and frees that operator's state as watermarks pass. */
public final class ClosingOperator implements Operator {
    private record Gate(int input, int column, Frontier frontier, Batch timely) {}

    private record Release(Expiry expiry, LongSupplier watermark) {}

    private final OperatorContext context;
    private final Operator operator;
    private final List<Gate> gates = new ArrayList<>();
    private final List<Release> releases = new ArrayList<>();

    public ClosingOperator(Closing node, OperatorFactory inner, ExpressionCompiler compiler, OperatorContext context) {
        this.context = context;
        StateGroup states = new StateGroup();
        operator = inner.create(context.withStates(states.joining(context.states())));
        for (Closing.Gate gate : node.gates()) {
            gates.add(new Gate(
                    gate.input(),
                    gate.column(),
                    new Frontier(gate.watermark(), compiler, context),
                    context.workspace().newBatch(node.inputs().get(gate.input()).types())));
        }
        for (Closing.Release release : node.releases()) {
            releases.add(new Release(
                    expiry(release, states, context),
                    Watermarks.open(release.watermark(), compiler, context.environment())));
        }
    }

    /** An operator that keeps the rows of its inputs makes those states first, in the order of the inputs. */
    private static Expiry expiry(Closing.Release release, StateGroup states, OperatorContext context) {
        LongSupplier now = context.environment()::now;
        if (release.part() == Closing.Part.GROUPS) {
            return Expiry.ofGroups(states, release.type(), context.states(), now);
        }
        StateGroup rows = states.only(release.part() == Closing.Part.LEFT_ROWS ? 0 : 1);
        return Expiry.ofRows(rows, release.kept(), release.type(), context.states(), now);
    }

    @Override
    public void accept(int input, Batch changes) {
        Batch timely = changes;
        for (Gate gate : gates) {
            if (gate.input == input) {
                timely = withoutLate(gate, timely);
            }
        }
        if (!timely.isEmpty()) {
            operator.accept(input, timely);
            operator.finishWork();
        }
    }

    private static Batch withoutLate(Gate gate, Batch changes) {
        Column times = changes.column(gate.column);
        int firstLate = 0;
        while (firstLate < changes.size() && !gate.frontier.isLate(times, firstLate)) {
            firstLate++;
        }
        if (firstLate == changes.size()) {
            return changes;
        }
        gate.timely.clear();
        for (int row = 0; row < changes.size(); row++) {
            if (gate.frontier.isLate(times, row)) {
                gate.frontier.setAside(changes, row);
            } else {
                gate.timely.appendRow(changes, row, changes.weight(row));
            }
        }
        return gate.timely;
    }

    @Override
    public void endEpoch() {
        operator.endEpoch();
        operator.finishWork();
        gates.forEach(gate -> gate.frontier.advance());
        releases.forEach(release -> release.expiry.release(release.watermark.getAsLong(), context.cancellation()));
    }
}
