package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Expression;
import io.frazil.core.value.Cell;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.RowRules;
import io.frazil.executor.Operators;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.expression.Scalar;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies a relation's NOT NULL and CHECK constraints, and computes its expressions, for rows that come from outside. */
final class RowChecker implements AutoCloseable {
    private final CatalogEntry entry;
    private final Operators operators;
    private final Workspace workspace;
    private final Environment environment;
    private final int[] required;
    private final List<RowRules.Check> checks;
    private final Scalar[] conditions;
    private final int[] columnsRead;

    RowChecker(CatalogEntry entry, RowRules rules, Resources resources) {
        this.entry = entry;
        operators = resources.operators();
        workspace = new Workspace(resources.allocator());
        environment = Environment.ofQuery(workspace, rules.zone(), List.of(), 0);
        required = Arrays.stream(entry.layout().visibleIndexes())
                .filter(column -> entry.layout().columns().get(column).notNull())
                .toArray();
        checks = rules.checks();
        conditions = checks.stream().map(check -> compile(check.condition())).toArray(Scalar[]::new);
        columnsRead = IntStream.concat(
                        Arrays.stream(required), checks.stream().flatMapToInt(check -> inputsOf(check.condition())))
                .distinct()
                .toArray();
    }

    static IntStream inputsOf(Expression expression) {
        return expression.parts().stream()
                .flatMapToInt(part ->
                        part instanceof Expression.Input input ? IntStream.of(input.index()) : IntStream.empty());
    }

    Scalar compile(Expression expression) {
        return operators.compiler().scalar(expression).open(environment);
    }

    /** The columns that the constraints read. */
    int[] columnsRead() {
        return columnsRead;
    }

    boolean hasConstraints() {
        return required.length + conditions.length > 0;
    }

    void setNow(long time) {
        environment.setNow(time);
    }

    /** The first constraint that a row breaks, in PostgreSQL's words, or null. The row need not have been ended. */
    @Nullable
    String violation(Batch rows, int row) {
        for (int column : required) {
            if (rows.column(column).isNull(row)) {
                return nullIn(column);
            }
        }
        for (int index = 0; index < conditions.length; index++) {
            try {
                Cell result = conditions[index].evaluate(rows, row);
                if (!result.isNull() && !result.getBoolean()) {
                    return "new row for relation \"" + entry.name() + "\" violates " + describe(index);
                }
            } catch (SqlException failure) {
                return describe(index) + " cannot be computed: " + failure.getMessage();
            }
        }
        return null;
    }

    String nullIn(int column) {
        return "null value in column \"" + entry.layout().columns().get(column).name() + "\" of relation \""
                + entry.name() + "\" violates not-null constraint";
    }

    private String describe(int check) {
        return "check constraint \"" + checks.get(check).name() + "\"";
    }

    @Override
    public void close() {
        workspace.close();
    }
}
