package io.frazil.executor.expression;

import io.frazil.core.batch.Batch;
import io.frazil.core.plan.Expression;
import io.frazil.core.value.Cell;

/** AND, OR, CASE and COALESCE as loops over their operands, for when there are too many to write out. */
final class Chains {
    private Chains() {}

    static Evaluator of(Expression operation, Evaluator[] operands) {
        if (operation instanceof Expression.Case) {
            return new FirstBranch(operands);
        }
        if (operation instanceof Expression.Coalesce) {
            return new FirstValue(operands);
        }
        return new Junction(operands, operation instanceof Expression.Or);
    }

    private static final class Junction extends Evaluator {
        private final Evaluator[] operands;
        private final boolean decisive;
        private final Cell undecided;

        Junction(Evaluator[] operands, boolean decisive) {
            this.operands = operands;
            this.decisive = decisive;
            undecided = new Cell().setBoolean(!decisive);
        }

        @Override
        public Cell evaluate(Batch input, int row) {
            Cell result = undecided;
            for (Evaluator operand : operands) {
                Cell value = operand.evaluate(input, row);
                if (value.isNull()) {
                    result = NULL;
                } else if (value.getBoolean() == decisive) {
                    return value;
                }
            }
            return result;
        }
    }

    private static final class FirstBranch extends Evaluator {
        /** Each condition followed by its result, and last the result if none is true. */
        private final Evaluator[] operands;

        FirstBranch(Evaluator[] operands) {
            this.operands = operands;
        }

        @Override
        public Cell evaluate(Batch input, int row) {
            int last = operands.length - 1;
            for (int i = 0; i < last; i += 2) {
                if (isTrue(operands[i].evaluate(input, row))) {
                    return operands[i + 1].evaluate(input, row);
                }
            }
            return operands[last].evaluate(input, row);
        }
    }

    private static final class FirstValue extends Evaluator {
        private final Evaluator[] operands;

        FirstValue(Evaluator[] operands) {
            this.operands = operands;
        }

        @Override
        public Cell evaluate(Batch input, int row) {
            for (Evaluator operand : operands) {
                Cell value = operand.evaluate(input, row);
                if (!value.isNull()) {
                    return value;
                }
            }
            return NULL;
        }
    }
}
