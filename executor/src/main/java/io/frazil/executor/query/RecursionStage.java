package io.frazil.executor.query;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Recursion;
import io.frazil.executor.state.ByteSlots;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.MapState;
import java.util.stream.IntStream;

/**
 * Runs a recursion's seed, and then its step afresh for each round. Rows are handed on as they are found, so a limit
 * above ends a recursion that would not end by itself.
 */
final class RecursionStage implements Stage {
    private final int id;
    private final Stage.Factory step;
    private final Scope scope;
    private final BatchConsumer collector;
    private RowSpool previous;
    private RowSpool found;
    private Scope roundScope;
    private Stage round;

    RecursionStage(Recursion node, Stage.Factory seed, Stage.Factory step, Scope scope, BatchConsumer output) {
        this.id = node.id();
        this.step = step;
        this.scope = scope;
        previous = scope.newSpool();
        found = scope.newSpool();
        BatchConsumer keepAndOutput = rows -> {
            found.accept(rows);
            output.accept(rows);
        };
        collector = node.all() ? keepAndOutput : new UnseenRows(node, scope, keepAndOutput);
        roundScope = scope.newRound(id, previous);
        scope.onClose(() -> roundScope.close());
        round = seed.open(roundScope, collector);
    }

    @Override
    public boolean step() {
        if (round.step()) {
            return true;
        }
        roundScope.close();
        if (found.isEmpty()) {
            return false;
        }
        RowSpool spent = previous;
        spent.clear();
        previous = found;
        found = spent;
        roundScope = scope.newRound(id, previous);
        round = step.open(roundScope, collector);
        return true;
    }

    /** Lets each distinct row through once. */
    private static final class UnseenRows implements BatchConsumer {
        private final KeyEncoder encoder;
        private final MapState seen;
        private final Batch unseen;
        private final BatchConsumer output;
        private final Bytes key = new Bytes();

        UnseenRows(Recursion node, Scope scope, BatchConsumer output) {
            this.output = output;
            encoder = KeyEncoder.of(
                    node.types(),
                    IntStream.range(0, node.types().size()).boxed().toList());
            seen = scope.states().newMap(new ByteSlots());
            unseen = scope.environment().workspace().newBatch(node.types());
        }

        @Override
        public void accept(Batch rows) {
            for (int row = 0; row < rows.size(); row++) {
                if (seen.find(encoder.write(rows, row, key.clear())) == MapState.NONE) {
                    seen.findOrAdd(key);
                    unseen.appendRow(rows, row, 1);
                }
            }
            seen.relieve();
            unseen.drainTo(output);
        }
    }
}
