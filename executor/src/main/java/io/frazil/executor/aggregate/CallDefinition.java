package io.frazil.executor.aggregate;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.type.SqlType;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.functions.Accumulator;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.Retraction;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One call of an aggregate node: which rows and columns it takes, and the cheapest state that can serve it. */
final class CallDefinition {
    private final Aggregate node;
    private final AggregateCall call;
    private final FunctionRegistry registry;
    private final OperatorContext context;
    private final List<SqlType> argumentTypes;
    private final int[] argumentColumns;
    private final Column[] borrowedArguments;
    private final Column[] decodedArguments;

    CallDefinition(Aggregate node, AggregateCall call, FunctionRegistry registry, OperatorContext context) {
        this.node = node;
        this.call = call;
        this.registry = registry;
        this.context = context;
        argumentTypes = call.arguments().stream().map(inputTypes()::get).toList();
        argumentColumns = call.arguments().stream().mapToInt(Integer::intValue).toArray();
        borrowedArguments = new Column[argumentColumns.length];
        decodedArguments =
                argumentTypes.stream().map(context.workspace()::newColumn).toArray(Column[]::new);
    }

    /** Calls that can share their distinct values find each other in {@code shared}, by their arguments. */
    CallState newState(Groups groups, Map<List<Integer>, DistinctValues> shared) {
        boolean direct = switch (retraction()) {
            case INVERTIBLE -> true;
            case LEAST, GREATEST -> isAppendOnly();
            case FIRST, LAST, RECOMPUTED -> context.isAdHoc() && call.order().isEmpty() && !call.distinct();
        };
        if (!direct) {
            return new OrderedCall(this, context);
        }
        AccumulatedCall accumulated = new AccumulatedCall(this);
        groups.include(accumulated);
        if (retraction() == Retraction.RECOMPUTED) {
            return new CollectingCall(this, accumulated, context);
        }
        if (!call.distinct() || retraction() != Retraction.INVERTIBLE) {
            return accumulated;
        }
        return KeyEncoder.isExact(inputTypes(), call.arguments())
                ? shared.computeIfAbsent(call.arguments(), any -> new DistinctValues(this, context.states()))
                        .include(this, accumulated)
                : new DistinctCall(this, accumulated, context.states().newOrdered());
    }

    AggregateCall call() {
        return call;
    }

    List<SqlType> inputTypes() {
        return node.input().types();
    }

    List<Integer> groupAndArgumentColumns() {
        return Stream.concat(node.keys().stream(), call.arguments().stream()).toList();
    }

    Retraction retraction() {
        return registry.function(call.function()).retraction();
    }

    boolean isAppendOnly() {
        return node.appendOnly() || context.isAdHoc();
    }

    Accumulator newAccumulator() {
        return registry.newAccumulator(
                call.function(),
                argumentTypes,
                call.type(),
                context.environment().zone());
    }

    /** Whether a row passes the call's FILTER, in which a null reads as false. */
    boolean takes(Batch changes, int row) {
        return call.filter() == AggregateCall.NO_FILTER
                || changes.column(call.filter()).getBoolean(row);
    }

    /** The argument columns of a batch, in an array that the next call overwrites. */
    Column[] arguments(Batch changes) {
        for (int i = 0; i < argumentColumns.length; i++) {
            borrowedArguments[i] = changes.column(argumentColumns[i]);
        }
        return borrowedArguments;
    }

    void writeArguments(Batch changes, int row, Bytes out) {
        RowForm.write(changes, argumentColumns, row, out);
    }

    /** Reads what {@link #writeArguments} wrote into row 0 of columns that the next call overwrites. */
    Column[] readArguments(ByteReader in) {
        for (Column column : decodedArguments) {
            column.clear();
            RowForm.read(in, column);
        }
        return decodedArguments;
    }
}
