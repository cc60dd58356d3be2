package io.frazil.executor.aggregate;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.value.Cell;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;
import io.frazil.functions.FunctionRegistry;
import java.util.List;

/** The accumulators of calls that can all be merged, for groups that their owner numbers from 0. */
public final class Summaries {
    private final List<AccumulatedCall> calls;
    private final Environment environment;
    private final Bytes noKey = new Bytes(0);
    private final Cell result = new Cell();

    public Summaries(Aggregate node, FunctionRegistry registry, OperatorContext context) {
        environment = context.environment();
        calls = node.calls().stream()
                .map(call -> new AccumulatedCall(new CallDefinition(node, call, registry, context)))
                .toList();
    }

    /** Makes a group empty. It must come before the group's first use. */
    public void reset(int group) {
        for (int i = 0; i < calls.size(); i++) {
            calls.get(i).reset(group);
        }
    }

    /** Adds each row to its group. A row with a weight of 0 is left out. */
    public void add(Batch changes, int[] groups, long[] weights) {
        for (AccumulatedCall call : calls) {
            call.add(changes, groups, weights);
        }
    }

    /** Adds to a group the rows of one that was saved. */
    public void merge(int group, ByteReader saved) {
        for (int i = 0; i < calls.size(); i++) {
            calls.get(i).merge(group, saved);
        }
    }

    public Bytes save(int group, Bytes out) {
        for (int i = 0; i < calls.size(); i++) {
            calls.get(i).save(group, out);
        }
        return out;
    }

    /** Ends the row that {@code output} is being given with a group's results, or reports the error that one raises. */
    public void endRow(int group, RowBuffer output, long weight) {
        Batch target = output.batch();
        try {
            for (int i = 0; i < calls.size(); i++) {
                calls.get(i).result(group, noKey, result);
                target.column(target.width() - calls.size() + i).append(result);
            }
        } catch (SqlException error) {
            target.abandonRow();
            environment.fail(error, weight);
            return;
        }
        output.endRow(weight);
    }
}
