package io.frazil.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.PlanNode;
import io.frazil.functions.library.Library;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlannerTest {
    private final Shop shop = new Shop();

    @Test
    void warmsUp() {
        assertThatCode(new Planner(Library.registry())::warmUp).doesNotThrowAnyException();
    }

    @Test
    void refusesNowOutsideAFilterWithAHint() {
        assertThatThrownBy(() -> shop.view("SELECT now() - at FROM clicks"))
                .isInstanceOfSatisfying(SqlException.class, refusal -> {
                    assertThat(refusal.state()).isEqualTo(SqlState.FEATURE_NOT_SUPPORTED);
                    assertThat(refusal.hint()).contains("WHERE");
                });
    }

    @Test
    void refusesAPlanThatDoublesAtEveryLevel() {
        String levels = IntStream.range(0, 40)
                .mapToObj(i -> ", q%d AS (SELECT a.id FROM q%d a JOIN q%d b ON a.id < b.id)".formatted(i + 1, i, i))
                .collect(Collectors.joining());
        assertThatThrownBy(() -> shop.adHoc("WITH q0 AS (SELECT id FROM orders)" + levels + " SELECT * FROM q40"))
                .isInstanceOfSatisfying(
                        SqlException.class,
                        refusal -> assertThat(refusal.state()).isEqualTo(SqlState.STATEMENT_TOO_COMPLEX));
    }

    @Test
    void subqueriesSideBySideGrowThePlanLinearly() {
        String columns = IntStream.range(0, 30)
                .mapToObj(i -> "(SELECT count(*) FROM lines WHERE product < o.quantity AND position = " + i + ")")
                .collect(Collectors.joining(", "));
        assertThat(size(shop.view("SELECT " + columns + " FROM orders o").root()))
                .isLessThan(600);
    }

    @Test
    void nestedProjectionsDoNotGrowExpressionsExponentially() {
        String query = "SELECT quantity AS x FROM orders";
        for (int i = 0; i < 40; i++) {
            query = "SELECT x + x AS x FROM (" + query + ") t";
        }
        assertThat(size(shop.adHoc(query + " WHERE x > 0").root())).isLessThan(20);
    }

    private static int size(PlanNode node) {
        return 1 + node.inputs().stream().mapToInt(PlannerTest::size).sum();
    }
}
