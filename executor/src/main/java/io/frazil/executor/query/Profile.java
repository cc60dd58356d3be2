package io.frazil.executor.query;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.plan.Measure;
import io.frazil.core.plan.PlanNode;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/**
 * Measures one run of a query, for EXPLAIN ANALYZE. One account is current at any time: a stage's own while it steps,
 * and its caller's while it pushes rows to that. Time, and each state that is made, go to the current account.
 */
public final class Profile {
    private final Map<PlanNode, Account> accounts = new HashMap<>();
    private Account current = new Account();
    private long since;

    /** The operators that are stages of their own, each with the most memory that its states held at once. */
    public Map<PlanNode, Measure> measures() {
        Map<PlanNode, Measure> measures = new HashMap<>();
        accounts.forEach((node, each) -> measures.put(node, new Measure(each.rows, each.nanos, each.mostBytes.get())));
        return measures;
    }

    Stage.Factory measuring(PlanNode node, Stage.Factory subtree) {
        Account account = accounts.computeIfAbsent(node, key -> new Account());
        return (scope, output) -> new MeasuredStage(account, subtree, scope, output);
    }

    /** What hears the growth of a state that is being made now. */
    LongConsumer memoryObserver() {
        return current::grow;
    }

    private Account switchTo(Account next) {
        long now = System.nanoTime();
        Account left = current;
        left.nanos += now - since;
        since = now;
        current = next;
        return left;
    }

    private static final class Account {
        /** Workers that share a scan grow their states side by side. */
        final AtomicLong bytes = new AtomicLong();

        final AtomicLong mostBytes = new AtomicLong();
        long rows;
        long nanos;

        void grow(long difference) {
            mostBytes.accumulateAndGet(bytes.addAndGet(difference), Math::max);
        }
    }

    private final class MeasuredStage implements Stage {
        private final Account own;
        private final BatchConsumer output;
        private final Stage stage;
        private Account caller;

        MeasuredStage(Account own, Stage.Factory subtree, Scope scope, BatchConsumer output) {
            this.own = own;
            this.output = output;
            caller = switchTo(own);
            stage = subtree.open(scope, this::push);
            switchTo(caller);
        }

        @Override
        public boolean step() {
            caller = switchTo(own);
            try {
                return stage.step();
            } finally {
                switchTo(caller);
            }
        }

        private void push(Batch batch) {
            for (int row = 0; row < batch.size(); row++) {
                own.rows += batch.weight(row);
            }
            switchTo(caller);
            try {
                output.accept(batch);
            } finally {
                switchTo(own);
            }
        }
    }
}
