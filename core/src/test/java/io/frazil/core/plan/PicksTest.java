package io.frazil.core.plan;

import static io.frazil.core.type.SqlType.INT4;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import java.util.List;
import org.junit.jupiter.api.Test;

final class PicksTest {
    private static final SqlType POINT = SqlType.structOf(List.of(new Field("x", INT4), new Field("y", INT4)));
    private static final Scan SCAN = new Scan(1, List.of(3, 5), List.of(INT4, POINT));
    private static final Expression NUMBER = new Expression.Input(0, INT4);
    private static final Expression Y = new Expression.Call(
            Expression.Call.FIELD,
            List.of(new Expression.Input(1, POINT), new Expression.Literal(Datum.ofWord(INT4, 1))),
            INT4);

    @Test
    void picksAreInTermsOfTheRelation() {
        assertThat(Picks.of(new Project(SCAN, List.of(Y, NUMBER)))).contains(List.of(Picks.ofField(5, 1), 3));
    }

    @Test
    void aProjectionThatDropsAScannedColumnIsNotBypassed() {
        assertThat(Picks.of(new Project(SCAN, List.of(Y)))).isEmpty();
    }
}
