package io.frazil.sqllogictest.simulation;

import static java.util.stream.Collectors.groupingBy;

import io.frazil.sqllogictest.simulation.Model.Account;
import io.frazil.sqllogictest.simulation.Model.Event;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The queries of views and sinks, each beside its answer worked out from scratch. */
enum Query {
    EVENTS("SELECT part::int8 AS k, place::int8 AS a, amount AS b FROM events"),
    ACCOUNTS("SELECT id AS k, balance AS a, length(note)::int8 AS b FROM accounts"),
    /** How far each partition has been applied. */
    PROGRESS("SELECT part::int8 AS k, count(*) AS a, max(place::int8) + 1 AS b FROM events GROUP BY part"),
    TOTALS("SELECT account AS k, count(*) AS a, sum(amount)::int8 AS b FROM events GROUP BY account"),
    /** Lacks the minutes that have aged out, which only the checker knows. */
    RECENT("SELECT minute AS k, count(*) AS a, sum(amount)::int8 AS b FROM events"
            + " WHERE at > now() - INTERVAL '1 hour' GROUP BY minute"),
    JOINED(
            "SELECT account AS k, amount AS a, coalesce(balance, -1) AS b FROM events LEFT JOIN accounts ON id = account"),
    IDLE("SELECT id AS k, balance AS a, length(note)::int8 AS b FROM accounts"
            + " WHERE NOT EXISTS (SELECT FROM events WHERE account = id)"),
    RICHEST("SELECT id AS k, balance AS a, length(note)::int8 AS b FROM accounts ORDER BY balance DESC, id LIMIT 3"),
    NOTES("SELECT length(note)::int8 AS k, count(DISTINCT note) AS a, max(balance) AS b FROM accounts GROUP BY 1"),
    APPEND_SINK(EVENTS.sql + " WITH (connector = 'iceberg', type = 'append-only')"),
    UPSERT_SINK(ACCOUNTS.sql + " WITH (connector = 'iceberg', type = 'upsert', primary_key = 'k')");

    private final String sql;

    Query(String sql) {
        this.sql = sql;
    }

    String sql() {
        return sql;
    }

    boolean isSink() {
        return this == APPEND_SINK || this == UPSERT_SINK;
    }

    Stream<Row> answer(List<Event> events, Map<Long, Account> accounts) {
        return switch (this) {
            case EVENTS, APPEND_SINK ->
                events.stream().map(event -> new Row(event.partition(), event.offset(), event.amount()));
            case ACCOUNTS, UPSERT_SINK -> accounts.values().stream().map(Query::rowOf);
            case PROGRESS ->
                groups(
                        events,
                        Event::partition,
                        group -> group.get(group.size() - 1).offset() + 1);
            case TOTALS -> groups(events, Event::account, Query::amountOf);
            case RECENT -> groups(events, Event::minute, Query::amountOf);
            case JOINED ->
                events.stream().map(event -> {
                    Account account = accounts.get(event.account());
                    return new Row(event.account(), event.amount(), account == null ? -1 : account.balance());
                });
            case IDLE ->
                accounts.values().stream()
                        .filter(account -> events.stream().noneMatch(event -> event.account() == account.id()))
                        .map(Query::rowOf);
            case RICHEST ->
                accounts.values().stream()
                        .sorted(Comparator.comparingLong(Account::balance)
                                .reversed()
                                .thenComparingLong(Account::id))
                        .limit(3)
                        .map(Query::rowOf);
            // No two accounts have the same note.
            case NOTES ->
                groups(
                        accounts.values(),
                        account -> account.note().length(),
                        group ->
                                group.stream().mapToLong(Account::balance).max().orElseThrow());
        };
    }

    /** For each key, the key, the number of its items and one more value. */
    private static <T> Stream<Row> groups(Collection<T> items, Function<T, Number> key, ToLongFunction<List<T>> value) {
        return items.stream().collect(groupingBy(key)).entrySet().stream()
                .map(group -> new Row(
                        group.getKey().longValue(), group.getValue().size(), value.applyAsLong(group.getValue())));
    }

    private static long amountOf(List<Event> events) {
        return events.stream().mapToLong(Event::amount).sum();
    }

    private static Row rowOf(Account account) {
        return new Row(account.id(), account.balance(), account.note().length());
    }
}
