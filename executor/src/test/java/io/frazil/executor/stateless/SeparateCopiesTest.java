package io.frazil.executor.stateless;

import static io.frazil.core.type.SqlType.FLOAT8;
import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.executor.harness.Plans.call;
import static io.frazil.executor.harness.Plans.scan;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.plan.Project;
import io.frazil.executor.harness.QueryHarness;
import io.frazil.executor.harness.Row;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

final class SeparateCopiesTest {
    @Test
    void identicalRowsDrawTheirOwnRandomNumbers() {
        Project draws = new Project(scan(1, INT4), List.of(call("random()", FLOAT8)));

        List<Row> rows =
                new QueryHarness().with(1, Collections.nCopies(1500, Row.of(7))).run(draws);

        assertThat(rows).hasSize(1500).doesNotHaveDuplicates();
    }
}
