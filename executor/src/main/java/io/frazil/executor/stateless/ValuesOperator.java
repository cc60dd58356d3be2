package io.frazil.executor.stateless;

import io.frazil.core.batch.Batch;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Values;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.expression.Scalar;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.OperatorFactory;
import io.frazil.executor.operator.RowBuffer;
import java.util.List;

/** Gives constant rows, once in the life of a view or query. */
public final class ValuesOperator implements Operator {
    private final List<List<Compiled<Scalar>>> rows;
    private final OperatorContext context;
    private final RowBuffer output;

    private ValuesOperator(Values node, List<List<Compiled<Scalar>>> rows, OperatorContext context) {
        this.rows = rows;
        this.context = context;
        output = new RowBuffer(context, node.types());
    }

    public static OperatorFactory compile(Values node, ExpressionCompiler compiler) {
        List<List<Compiled<Scalar>>> rows = node.rows().stream()
                .map(row -> row.stream().map(compiler::scalar).toList())
                .toList();
        return context -> new ValuesOperator(node, rows, context);
    }

    @Override
    public void initialize() {
        for (List<Compiled<Scalar>> row : rows) {
            append(row);
        }
        output.flush();
    }

    @Override
    public void accept(int input, Batch changes) {
        throw new IllegalStateException("constant rows have no input");
    }

    private void append(List<Compiled<Scalar>> row) {
        try {
            for (int i = 0; i < row.size(); i++) {
                output.batch()
                        .column(i)
                        .append(row.get(i).open(context.environment()).evaluate());
            }
        } catch (SqlException error) {
            output.batch().abandonRow();
            output.flush();
            context.environment().fail(error, 1);
            return;
        }
        output.endRow(1);
    }
}
