package io.frazil.executor.expression;

import static io.frazil.core.type.SqlType.BOOLEAN;
import static io.frazil.core.type.SqlType.FLOAT8;
import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.TEXT;
import static io.frazil.core.type.SqlType.TIMESTAMPTZ;
import static io.frazil.executor.expression.RandomExpressions.TYPES;
import static io.frazil.executor.harness.Plans.call;
import static io.frazil.executor.harness.Plans.literal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.form.TextForm;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.value.Datum;
import io.frazil.executor.harness.Plans;
import io.frazil.executor.harness.Row;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class ExpressionCompilerTest implements AutoCloseable {
    private static final Expression X = new Expression.Input(0, INT4);

    private final ClassCache classes = new ClassCache(64);
    private final ExpressionCompiler compiler = new ExpressionCompiler(Plans.OPERATORS.registry(), classes);
    private final BufferAllocator allocator = new RootAllocator();
    private final Workspace workspace = new Workspace(allocator);
    private final List<Row> rows = new ArrayList<>();
    private final List<String> messages = new ArrayList<>();
    private final List<String> details = new ArrayList<>();
    private final ErrorConsumer errors = (error, weight) -> {
        messages.add(error.getMessage());
        details.add(weight + " " + error.detail());
    };
    private final Environment view = Environment.ofView(workspace, ZoneOffset.UTC, errors, errors);
    private final BatchConsumer collector =
            batch -> IntStream.range(0, batch.size()).forEach(row -> rows.add(Row.read(batch, row)));

    @AfterEach
    @Override
    public void close() {
        workspace.close();
        allocator.close();
    }

    @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
    void compiledCodeAgreesWithPlainEvaluation(@ForAll long seed) {
        Random random = new Random(seed);
        RandomExpressions source = new RandomExpressions(random);
        Expression expression = source.next(TYPES.get(random.nextInt(TYPES.size())), 1 + random.nextInt(4));
        Batch input = workspace.newBatch(TYPES);
        List<Row> expectedRows = new ArrayList<>();
        List<String> expectedMessages = new ArrayList<>();
        for (int row = 0; row < 40; row++) {
            List<Datum> values = TYPES.stream().map(source::value).toList();
            IntStream.range(0, TYPES.size()).forEach(i -> values.get(i).appendTo(input.column(i)));
            input.endRow(1);
            try {
                Datum value = RandomExpressions.evaluate(expression, values);
                expectedRows.add(Row.of(value.isNull() ? null : TextForm.show(value, ZoneOffset.UTC)));
            } catch (SqlException failure) {
                expectedMessages.add(failure.getMessage());
            }
        }
        messages.clear();

        assertThat(project(expression, input)).isEqualTo(expectedRows);
        assertThat(messages).isEqualTo(expectedMessages);
    }

    @Test
    void failingRowIsNamedAndTheOthersGoOn() {
        Batch input = numbers(2, 0);
        Row.of(0).appendTo(input, -3);
        Row.of(5).appendTo(input, 1);

        compiler.projection(List.of(X, divide(10, X))).open(view).project(input, collector);

        assertThat(rows).containsExactly(Row.of(2, 5), Row.of(5, 2));
        assertThat(details).containsExactly("1 Failing row contains (0).", "-3 Failing row contains (0).");
    }

    @Test
    void queryGivesTheRowsBeforeItsFirstFailure() {
        Environment query = Environment.ofQuery(workspace, ZoneOffset.UTC, List.of(Datum.ofWord(INT4, 1)), 0);
        Expression condition =
                new Expression.Compare(Comparison.GREATER, divide(10, X), new Expression.Parameter(0, INT4));
        Selector selector = compiler.condition(condition).open(query);

        assertThatThrownBy(() -> selector.filter(numbers(2, 20, 0, 1), collector))
                .hasMessage("division by zero");
        assertThat(rows).containsExactly(Row.of(2));
    }

    @Test
    void constantThatIsNeverReachedIsNeverEvaluated() {
        Expression guarded = new Expression.Coalesce(List.of(X, divide(1, literal(INT4, 0))), INT4);

        assertThat(project(guarded, numbers(1, 2))).containsExactly(Row.of(1), Row.of(2));
        assertThat(messages).isEmpty();
    }

    @Test
    void expressionsThatDifferInLiteralsAndColumnsShareOneClass() {
        compiler.projection(IntStream.range(0, 1000)
                .mapToObj(i -> divide(i, new Expression.Input(i, INT4)))
                .toList());
        compiler.projection(List.of(X, literal(TEXT, "\"); }"), new Expression.Parameter(0, INT4)));

        assertThat(classes.compilations()).isEqualTo(1);
    }

    @Test
    void hugeListsAndCasesNeedFewClasses() {
        List<Expression> tests = IntStream.range(0, 5000)
                .<Expression>mapToObj(i -> new Expression.Compare(Comparison.EQUAL, X, literal(INT4, 2 * i)))
                .toList();
        List<Expression.When> branches = IntStream.range(0, tests.size())
                .mapToObj(i -> new Expression.When(tests.get(i), literal(INT4, i)))
                .toList();

        assertThat(project(new Expression.Or(tests), numbers(9998, 7))).containsExactly(Row.of("t"), Row.of("f"));
        assertThat(project(new Expression.Case(branches, X, INT4), numbers(9998, 7)))
                .containsExactly(Row.of(4999), Row.of(7));
        assertThat(classes.compilations()).isEqualTo(1);
    }

    @Test
    void deepExpressionIsCutIntoPieces() {
        Expression sum = X;
        for (int i = 0; i < 400; i++) {
            sum = call("+(int4,int4)", INT4, sum, X);
        }

        assertThat(project(sum, numbers(2))).containsExactly(Row.of(802));
        assertThat(classes.compilations()).isBetween(2L, 3L);
    }

    @Test
    void sharedOperandIsCompiledAndEvaluatedOnce() {
        Expression nested = X;
        for (int i = 0; i < 100; i++) {
            Expression test = new Expression.Compare(Comparison.EQUAL, nested, literal(INT4, i));
            nested = new Expression.Case(List.of(new Expression.When(test, literal(INT4, -1))), nested, INT4);
        }

        assertThat(project(nested, numbers(50, 500))).containsExactly(Row.of(-1), Row.of(500));
    }

    @Test
    void volatileCallsAreOneOnlyIfTheyAreOneObject() {
        Expression draw = call("random()", FLOAT8);
        Batch input = numbers(1, 2);

        assertThat(project(new Expression.Compare(Comparison.EQUAL, draw, draw), input))
                .containsOnly(Row.of("t"));
        assertThat(project(new Expression.Compare(Comparison.EQUAL, draw, call("random()", FLOAT8)), input))
                .containsOnly(Row.of("f"));
        assertThat(project(draw, input)).doesNotHaveDuplicates();
    }

    @Test
    void expressionOfTheTimeFollowsIt() {
        Expression epoch = new Expression.Literal(Datum.ofWord(TIMESTAMPTZ, 5));
        Scalar later = compiler.scalar(new Expression.Compare(Comparison.GREATER, new Expression.Now(), epoch))
                .open(view);

        assertThat(Datum.of(BOOLEAN, later.evaluate())).isEqualTo(Datum.ofBoolean(false));
        view.setNow(6);
        assertThat(Datum.of(BOOLEAN, later.evaluate())).isEqualTo(Datum.ofBoolean(true));
    }

    @Test
    void largeResultsComeInSeveralBatches() {
        List<Integer> sizes = new ArrayList<>();

        compiler.projection(List.of(divide(10, X), literal(TEXT, "x".repeat(3 << 20))))
                .open(view)
                .project(numbers(1, 2, 0, 3, 4), batch -> sizes.add(batch.size()));

        assertThat(sizes).containsExactly(2, 1, 1);
        assertThat(messages).containsExactly("division by zero");
    }

    private List<Row> project(Expression expression, Batch input) {
        rows.clear();
        compiler.projection(List.of(expression)).open(view).project(input, collector);
        return List.copyOf(rows);
    }

    private Batch numbers(int... values) {
        Batch batch = workspace.newBatch(List.of(INT4));
        IntStream.of(values).forEach(value -> Row.of(value).appendTo(batch, 1));
        return batch;
    }

    private static Expression divide(int dividend, Expression divisor) {
        return call("/(int4,int4)", INT4, literal(INT4, dividend), divisor);
    }
}
