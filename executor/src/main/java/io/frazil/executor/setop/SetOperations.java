package io.frazil.executor.setop;

import io.frazil.core.plan.SetOperation;
import io.frazil.core.type.SqlType;
import io.frazil.executor.operator.OperatorFactory;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.KeyEncoder;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the operator for a set operation. */
public final class SetOperations {
    static final int LEFT = 0;

    private SetOperations() {}

    public static OperatorFactory compile(SetOperation node) {
        List<SqlType> types = node.types();
        List<Integer> columns = IntStream.range(0, types.size()).boxed().toList();
        return context -> {
            KeyBatch keys = new KeyBatch(KeyEncoder.of(types, columns));
            return context.isAdHoc()
                    ? new QuerySetOperation(node, keys, context)
                    : new ViewSetOperation(node, keys, context);
        };
    }

    /** How many copies of a row the result has, if the inputs have that many. */
    static long copies(SetOperation node, long left, long right) {
        boolean intersect = node.kind() == SetOperation.Kind.INTERSECT;
        if (node.all()) {
            return Math.max(0, intersect ? Math.min(left, right) : left - right);
        }
        return left > 0 && (right > 0) == intersect ? 1 : 0;
    }
}
