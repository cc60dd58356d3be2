package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A subscriber's accumulated changes equal the view at every epoch, whatever happens in between. */
class SubscribePropertyTest {
    private static final int STEPS = 120;
    private static final List<String> QUERIES = List.of(
            "SELECT g, sum(n) AS total FROM t GROUP BY g",
            "SELECT g, count(*) AS total FROM t WHERE n % 2 = 0 GROUP BY g",
            "SELECT a.g, max(b.n)::bigint AS total FROM t a JOIN t b ON a.n = b.id GROUP BY a.g");

    /** It has duplicates, and is told of each replacement only by the difference. */
    private static final String DEPENDANT = "SELECT total % 3 FROM v";

    /** Follows one view through a cursor, lagging at will. */
    private static final class Subscriber {
        final String view;
        final Map<String, Long> copies = new TreeMap<>();

        /** The states that the view has been in, without repeats, that this subscriber has yet to reach. */
        final Queue<Map<String, Long>> owed = new ArrayDeque<>();

        Map<String, Long> newest = Map.of();
        long epoch = -1;

        Subscriber(String view) {
            this.view = view;
        }

        void subscribe(Client client) throws SQLException {
            client.run("DECLARE " + view + " CURSOR WITH HOLD FOR SUBSCRIBE " + view
                    + (epoch < 0 ? "" : " AS OF " + epoch));
        }

        void expect(List<String> rows) {
            Map<String, Long> state = rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
            if (!state.equals(newest)) {
                newest = state;
                owed.add(state);
            }
        }

        void catchUp(Client client) throws SQLException {
            Map<Long, Map<String, Long>> epochs = new LinkedHashMap<>();
            for (String row : client.rows("FETCH ALL " + view + " WITH (timeout = '0s')")) {
                String[] parts = row.split(" \\| ", 3);
                Long earlier = epochs.computeIfAbsent(Long.valueOf(parts[0]), number -> new HashMap<>())
                        .put(parts[2], Long.valueOf(parts[1]));
                assertThat(earlier).as("a row comes once in an epoch").isNull();
            }
            epochs.forEach((number, changes) -> {
                assertThat(number).isGreaterThan(epoch);
                epoch = number;
                changes.forEach((row, diff) -> copies.merge(row, diff, (a, b) -> a + b == 0 ? null : a + b));
                assertThat(copies).as("%s at epoch %d", view, number).isEqualTo(owed.poll());
            });
            assertThat(owed).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void accumulatedChangesEqualTheViewAtEveryEpoch(long seed) throws Exception {
        Random random = new Random(seed);
        Subscriber direct = new Subscriber("v");
        Subscriber indirect = new Subscriber("w");
        List<Subscriber> subscribers = List.of(direct, indirect);
        String query = QUERIES.get(0);
        try (EmbeddedFrazil frazil = new EmbeddedFrazil()) {
            Client client = new Client(frazil.connect());
            client.run(
                    "CREATE TABLE t (id int PRIMARY KEY, g int, n int)",
                    "INSERT INTO t VALUES (0, 0, 0)",
                    "CREATE MATERIALIZED VIEW v AS " + query,
                    "CREATE MATERIALIZED VIEW w AS " + DEPENDANT);
            for (int step = 0; step <= STEPS; step++) {
                if (step % 30 == 0) {
                    client.close();
                    if (step > 0) {
                        frazil.restart(random.nextInt(3) > 0);
                    }
                    client = new Client(frazil.connect());
                    direct.subscribe(client);
                    indirect.subscribe(client);
                } else if (step % 30 == 29 || random.nextInt(20) == 0) {
                    query = QUERIES.get(random.nextInt(QUERIES.size()));
                    client.run("CREATE OR REPLACE MATERIALIZED VIEW v AS " + query);
                } else {
                    client.run(randomWrite(random));
                }
                direct.expect(client.rows(query));
                indirect.expect(client.rows("WITH v AS (" + query + ") " + DEPENDANT));
                for (Subscriber subscriber : subscribers) {
                    if (step == 0 || step == STEPS || random.nextInt(5) == 0) {
                        subscriber.catchUp(client);
                    }
                }
            }
            client.close();
        }
    }

    private static String randomWrite(Random random) {
        int id = random.nextInt(20);
        return switch (random.nextInt(5)) {
            case 0 -> "DELETE FROM t WHERE id % 7 = " + random.nextInt(7);
            case 1 -> "UPDATE t SET n = (n + 1) % 20 WHERE g = " + random.nextInt(4);
            default ->
                "INSERT INTO t VALUES (%d, %d, %d) ON CONFLICT (id) DO UPDATE SET g = excluded.g"
                        .formatted(id, random.nextInt(4), random.nextInt(20));
        };
    }
}
