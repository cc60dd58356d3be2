package io.frazil.executor.query;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.Window;
import io.frazil.core.type.SqlType;
import io.frazil.executor.aggregate.AggregateOperator;
import io.frazil.executor.aggregate.PreAggregator;
import io.frazil.executor.operator.OperatorFactory;
import io.frazil.executor.state.KeyAdmission;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.KeyEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs an operator whose keys or partitions are independent of each other in as many passes as its memory calls for. The
 * first pass takes the keys that fit. The rows of the others go to disk, divided by their hashes, and each part then has
 * a pass of its own. So a large input is written and read in sequence, where spilled state would cost a lookup a row.
 */
final class PassesStage implements Stage {
    private static final int PART_BITS = 5;
    private static final int PARTS = 1 << PART_BITS;

    /** Parts are divided again this many times at most. Then the operator's state spills. */
    private static final int DEEPEST = 4;

    /** An input, which {@code bringsKeys} if the operator keeps something for its keys. */
    private record Input(
            int position, Stage.Factory rows, List<SqlType> types, List<Integer> key, boolean bringsKeys) {}

    private final OperatorFactory operator;
    private final int depth;
    private final Scope scope;
    private final BatchConsumer output;
    private final KeyAdmission admission;
    private final List<Divider> dividers = new ArrayList<>();
    private Scope passScope;
    private Stage pass;
    private int nextPart;

    private PassesStage(OperatorFactory operator, List<Input> inputs, int depth, Scope scope, BatchConsumer output) {
        this.operator = operator;
        this.depth = depth;
        this.scope = scope;
        this.output = output;
        passScope = scope.newChild();
        scope.onClose(() -> passScope.close());
        admission = new KeyAdmission(scope.resources().budget(), passScope.states());
        List<OperatorStage.Input> admitted = new ArrayList<>();
        for (Input input : inputs) {
            Divider divider = new Divider(input);
            dividers.add(divider);
            admitted.add(new OperatorStage.Input(
                    input.position, (ignored, taker) -> input.rows.open(scope, rows -> divider.divide(rows, taker))));
        }
        pass = new OperatorStage(operator, admitted, passScope, output);
    }

    /** Gives null for a node that has no such keys. Takes the inputs in the order that they are fed. */
    static Stage.@Nullable Factory compile(PlanNode node, OperatorFactory operator, List<OperatorStage.Input> fed) {
        List<Input> inputs = new ArrayList<>();
        for (OperatorStage.Input input : fed) {
            int position = input.position();
            if (node instanceof Aggregate aggregate && position == AggregateOperator.PARTIALS) {
                List<Integer> leading =
                        IntStream.range(0, aggregate.keys().size()).boxed().toList();
                inputs.add(new Input(
                        position, input.subtree(), PreAggregator.partialTypes(aggregate), leading, inputs.isEmpty()));
                continue;
            }
            // A distinct EXCEPT also remembers the left rows that it has given.
            boolean bringsKeys = inputs.isEmpty()
                    || (node instanceof SetOperation set && set.kind() == SetOperation.Kind.EXCEPT && !set.all());
            inputs.add(new Input(
                    position, input.subtree(), node.inputs().get(position).types(), keyOf(node, position), bringsKeys));
        }
        return inputs.isEmpty() || inputs.get(0).key.isEmpty()
                ? null
                : (scope, output) -> new PassesStage(operator, inputs, 0, scope, output);
    }

    private static List<Integer> keyOf(PlanNode node, int position) {
        if (node instanceof Join join) {
            return join.keys().stream()
                    .map(pair -> position == 0 ? pair.left() : pair.right())
                    .toList();
        }
        if (node instanceof Aggregate aggregate) {
            return aggregate.keys();
        }
        if (node instanceof SetOperation) {
            return IntStream.range(0, node.types().size()).boxed().toList();
        }
        if (node instanceof Window window) {
            return window.partition();
        }
        return node instanceof TopN top ? top.partition() : List.of();
    }

    @Override
    public boolean step() {
        if (pass.step()) {
            return true;
        }
        passScope.close();
        if (!admission.isFull() || nextPart == PARTS) {
            return false;
        }
        int part = nextPart++;
        passScope = scope.newChild();
        pass = new PassesStage(
                operator, dividers.stream().map(divider -> divider.part(part)).toList(), depth + 1, passScope, output);
        return true;
    }

    /** Hands on the rows of one input whose keys are admitted, and keeps the others. */
    private final class Divider {
        private final Input input;
        private final KeyBatch keys;
        private final Batch admitted;
        private final List<RowSpool> parts = new ArrayList<>();

        Divider(Input input) {
            this.input = input;
            keys = new KeyBatch(KeyEncoder.of(input.types, input.key));
            admitted = passScope.environment().workspace().newBatch(input.types);
        }

        void divide(Batch rows, BatchConsumer taker) {
            if (input.bringsKeys && depth < DEEPEST && !admission.isFull()) {
                admission.offer(keys.fill(rows));
            }
            if (!admission.isFull()) {
                taker.accept(rows);
                return;
            }
            keys.fill(rows);
            for (int row = 0; row < rows.size(); row++) {
                if (admission.admits(keys, row)) {
                    admitted.appendRow(rows, row, rows.weight(row));
                } else {
                    spool(KeyAdmission.part(keys, row, depth * PART_BITS, PART_BITS))
                            .spill(rows, row);
                }
            }
            scope.resources().cancellation().run();
            admitted.drainTo(taker);
        }

        /** The input as the pass of one part has it. */
        Input part(int part) {
            RowSpool rows = spool(part);
            rows.endChunk();
            Stage.Factory replay = (readerScope, taker) -> readerScope.replay(rows, input.types, taker);
            return new Input(input.position, replay, input.types, input.key, input.bringsKeys);
        }

        private RowSpool spool(int part) {
            while (parts.size() <= part) {
                parts.add(scope.newSpool());
            }
            return parts.get(part);
        }
    }
}
