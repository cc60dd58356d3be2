package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** One partition that is large enough to be decoded and computed in many pieces, by 5 workers, then 2, then 1. */
class WorkersTest {
    private static final int RECORDS_PER_START = 6000;

    private static final Map<String, String> VIEWS = Map.of(
            "in_order", "SELECT id, upper(tag) || n AS label FROM events, generate_series(1, id % 3) n",
            "totals",
                    "SELECT tag, count(*), sum(amount), avg(id), min(amount), max(tag || id) FROM events GROUP BY tag",
            "overall", "SELECT count(*), sum(amount), sum(id * 0.25::float8) AS quarters FROM events",
            "pairs", "SELECT b.tag, count(DISTINCT a.tag) FROM events a JOIN events b ON b.id = a.id / 7 GROUP BY 1",
            "steps", "SELECT id, id - lag(id, 1 + id % 2) OVER (PARTITION BY tag ORDER BY id) AS step FROM events",
            "of_totals", "SELECT count % 2 AS parity, sum(sum) FROM totals GROUP BY 1");

    @Test
    void viewsEqualTheirQueriesAndReplayTheSameWhateverTheNumberOfWorkers() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil()) {
            try (Client client = new Client(frazil.connect())) {
                client.run("CREATE SOURCE events (id int, tag text, amount numeric)"
                        + " WITH (connector = 'kafka', topic = 'events') FORMAT PLAIN ENCODE JSON");
                produce(frazil, client, 0);
                for (String name : List.of("in_order", "totals", "overall", "pairs", "steps", "of_totals")) {
                    client.run("CREATE MATERIALIZED VIEW " + name + " AS " + VIEWS.get(name));
                }
                client.run("CREATE MATERIALIZED VIEW skipping WITH (on_error = 'skip') AS"
                        + " SELECT length(tag) / (id % 2) AS even_fails FROM events");
            }
            for (int start = 1; start <= 2; start++) {
                List<String> seen;
                try (Client client = new Client(frazil.connect())) {
                    produce(frazil, client, start);
                    checkAgainstQueries(client, (start + 1) * RECORDS_PER_START);
                    seen = everything(client);
                }
                frazil.restart(true);
                try (Client client = new Client(frazil.connect())) {
                    assertThat(everything(client)).isEqualTo(seen);
                }
            }
        }
    }

    private static void produce(EmbeddedFrazil frazil, Client client, int part) throws SQLException {
        frazil.produce(
                "events",
                0,
                IntStream.range(part * RECORDS_PER_START, (part + 1) * RECORDS_PER_START)
                        .mapToObj(id -> "{\"id\":%d,\"tag\":\"t%d\",\"amount\":%d.%d}"
                                .formatted(id, id % 37, id % 11, id % 1000))
                        .toList());
        client.run("FLUSH");
    }

    private static void checkAgainstQueries(Client client, int records) throws SQLException {
        for (Map.Entry<String, String> view : VIEWS.entrySet()) {
            boolean sort = !view.getKey().equals("in_order");
            assertThat(client.table("SELECT * FROM " + view.getKey(), sort))
                    .as(view.getKey())
                    .isEqualTo(client.table(view.getValue(), sort));
        }
        assertThat(client.row("SELECT count(*) FROM frazil_catalog.dead_letters"))
                .isEqualTo(String.valueOf(records / 2));
    }

    private static List<String> everything(Client client) throws SQLException {
        List<String> lines = new ArrayList<>(client.table("SELECT * FROM frazil_catalog.dead_letters", true));
        for (String name : VIEWS.keySet()) {
            lines.addAll(client.table("SELECT * FROM " + name, !name.equals("in_order")));
        }
        return lines;
    }
}
