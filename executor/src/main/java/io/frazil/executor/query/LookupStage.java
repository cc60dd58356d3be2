package io.frazil.executor.query;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Seek;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.executor.Operators;
import io.frazil.executor.operator.OperatorFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs a join of which one input has a {@linkplain Seek#isJoined joined} seek. It first reads ahead in the other, the
 * <em>driver</em>. If that ends soon, only the keys that it holds are read; if not, the join runs as any other.
 */
final class LookupStage implements Stage {
    private static final int MOST_DRIVING_ROWS = 2000;

    /** What all runs share. */
    private record Shape(
            OperatorFactory join,
            int soughtPosition,
            UnaryOperator<Stage.Factory> aboveScan,
            KeySelector byJoinedKeys,
            KeySelector otherwise,
            List<SqlType> driverTypes) {}

    private final Shape shape;
    private final Scope scope;
    private final BatchConsumer output;
    private final RowSpool readAhead;
    private final Stage driver;
    private BatchConsumer driverOutput = this::keep;
    private long keptRows;
    private boolean driverEnded;
    private @Nullable Stage join;

    private LookupStage(Shape shape, Stage.Factory driving, Scope scope, BatchConsumer output) {
        this.shape = shape;
        this.scope = scope;
        this.output = output;
        readAhead = scope.newSpool();
        driver = driving.open(scope, rows -> driverOutput.accept(rows));
    }

    /** Gives null if neither input has a joined seek. */
    static Stage.@Nullable Factory compile(
            Join join,
            Operators operators,
            Function<PlanNode, Stage.Factory> compiler,
            BiFunction<PlanNode, Stage.Factory, Stage.Factory> measured) {
        for (int position = 0; position < 2; position++) {
            PlanNode sought = join.inputs().get(position);
            PlanNode bottom = sought;
            while (bottom instanceof Filter || bottom instanceof Project) {
                bottom = bottom.inputs().get(0);
            }
            if (bottom instanceof Scan scan
                    && scan.seek() != null
                    && scan.seek().isJoined()) {
                PlanNode driver = join.inputs().get(1 - position);
                Shape shape = new Shape(
                        operators.compile(join),
                        position,
                        aboveScan(sought, operators, measured),
                        new KeySelector(scan, operators.compiler()),
                        new KeySelector(scan.with(scan.seek().otherwise()), operators.compiler()),
                        driver.types());
                Stage.Factory driving = compiler.apply(driver);
                return (scope, output) -> new LookupStage(shape, driving, scope, output);
            }
        }
        return null;
    }

    private static UnaryOperator<Stage.Factory> aboveScan(
            PlanNode node, Operators operators, BiFunction<PlanNode, Stage.Factory, Stage.Factory> measured) {
        if (node instanceof Scan) {
            return scan -> measured.apply(node, scan);
        }
        UnaryOperator<Stage.Factory> below = aboveScan(node.inputs().get(0), operators, measured);
        OperatorFactory operator = operators.compile(node);
        return scan -> measured.apply(
                node,
                (scope, output) -> new OperatorStage(
                        operator, List.of(new OperatorStage.Input(0, below.apply(scan))), scope, output));
    }

    @Override
    public boolean step() {
        if (join != null) {
            return join.step();
        }
        driverEnded = !driver.step();
        if (driverEnded || keptRows > MOST_DRIVING_ROWS) {
            Stage.Factory scan = keptRows > MOST_DRIVING_ROWS
                    ? ScanStage.of(shape.otherwise)
                    : ScanStage.joined(shape.byJoinedKeys, this::valuesOf);
            OperatorStage.Input sought = new OperatorStage.Input(shape.soughtPosition, shape.aboveScan.apply(scan));
            OperatorStage.Input driving = new OperatorStage.Input(1 - shape.soughtPosition, this::resumeDriver);
            join = new OperatorStage(
                    shape.join,
                    shape.soughtPosition == 1 ? List.of(sought, driving) : List.of(driving, sought),
                    scope,
                    output);
        }
        return true;
    }

    private void keep(Batch rows) {
        keptRows += rows.size();
        readAhead.accept(rows);
    }

    private List<Datum> valuesOf(int column) {
        List<Datum> values = new ArrayList<>();
        RowSpool.Reader reader = scope.newReader(readAhead, shape.driverTypes);
        Cell value = new Cell();
        for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
            for (int row = 0; row < rows.size(); row++) {
                values.add(Datum.of(
                        shape.driverTypes.get(column), rows.column(column).get(row, value)));
            }
        }
        return values;
    }

    private Stage resumeDriver(Scope sameScope, BatchConsumer joinInput) {
        RowSpool.Reader reader = sameScope.newReader(readAhead, shape.driverTypes);
        driverOutput = joinInput;
        return () -> reader.pushNext(joinInput) || (!driverEnded && driver.step());
    }
}
