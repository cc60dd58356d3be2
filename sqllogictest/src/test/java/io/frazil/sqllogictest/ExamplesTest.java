package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the scripts under {@code examples}. The server's clock stands at 12:00. */
class ExamplesTest {
    private static final Path EXAMPLES = Path.of("../examples");

    @Test
    void theFraudPipelineFindsBurstsAndTravel() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client client = new Client(frazil.connect())) {
            run("fraud.sql", client);
            frazil.produce("payments", 0, Files.readAllLines(EXAMPLES.resolve("payments.jsonl")));
            client.run("FLUSH");

            assertThat(client.rows("SELECT card, customer, window_end::time, payments FROM bursts ORDER BY window_end"))
                    .containsExactly("1 | Ada | 10:05:00 | 5");
            assertThat(client.rows("SELECT customer, first_country, second_country FROM impossible_travel"))
                    .containsExactly("Grace | US | BR");
            assertThat(client.row("SELECT count(*) FROM burst_history")).isEqualTo("1");
        }
    }

    @Test
    void theOrderDashboardShowsLiveAndClosedFigures() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client client = new Client(frazil.connect())) {
            run("order-dashboard.sql", client);
            frazil.produce(
                    "orders",
                    0,
                    List.of(
                            order("east", 10, "11:50:10"),
                            order("west", 30, "11:58:00"),
                            order("east", 5, "11:50:00")));
            client.run("FLUSH");

            assertThat(client.rows("TABLE live_metrics")).containsExactly("west | 1 | 30.00");
            assertThat(client.rows("SELECT minute::time, region, revenue FROM revenue_history"))
                    .containsExactly("11:50:00 | east | 15.00");
            assertThat(client.rows("SELECT region FROM top_regions ORDER BY place"))
                    .containsExactly("west", "east");
        }
    }

    private static void run(String example, Client client) throws IOException, SQLException {
        try (Statement statement = client.connection().createStatement()) {
            statement.execute(Files.readString(EXAMPLES.resolve(example)));
            assertThat((Throwable) statement.getWarnings())
                    .as("notices of unbounded state")
                    .isNull();
        }
    }

    private static String order(String region, int amount, String time) {
        return "{\"region\": \"%s\", \"amount\": %d, \"order_time\": \"2026-06-01 %sZ\"}"
                .formatted(region, amount, time);
    }
}
