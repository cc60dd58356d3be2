package io.frazil.sqllogictest.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What the client has sent and been told, from which follows all that the database may answer. */
final class Model {
    static final int PARTITIONS = 2;

    /** By partition, every record that has been sent. Each is sent again until it is acknowledged. */
    final List<List<Event>> sent = IntStream.range(0, PARTITIONS)
            .<List<Event>>mapToObj(p -> new ArrayList<>())
            .toList();

    final SortedMap<String, Relation> relations = new TreeMap<>();

    /** By partition, the first offset that is retained. */
    List<Long> starts = List.of(0L, 0L);

    Map<Long, Account> accounts = Map.of();

    /** The table if the last write, which was not answered, took effect; or null. */
    Map<Long, Account> accountsInDoubt;

    /** A relation whose CREATE or DROP was not answered; or null. */
    Relation relationInDoubt;

    /** The furthest that the clock has ever been, in minutes since 1970. */
    long latestMinute;

    record Event(int partition, long offset, long account, long amount, long minute, boolean isMalformed) {}

    record Account(long id, long balance, String note) {}

    /** A view or a sink, whose input begins at {@code starts}. */
    record Relation(String name, Query query, List<Long> starts) {
        String create() {
            return query.isSink()
                    ? "CREATE SINK " + name + " AS " + query.sql()
                    : "CREATE MATERIALIZED VIEW " + name + " AS " + query.sql();
        }

        String drop() {
            return (query.isSink() ? "DROP SINK " : "DROP MATERIALIZED VIEW ") + name;
        }
    }

    List<Long> ends() {
        return sent.stream().map(events -> (long) events.size()).toList();
    }

    List<Event> between(List<Long> from, List<Long> to) {
        return sent.stream()
                .flatMap(List::stream)
                .filter(event -> event.offset >= from.get(event.partition) && event.offset < to.get(event.partition))
                .toList();
    }

    /** The rows that a query has once the records before {@code ends} are applied, sorted. */
    List<Row> rows(Query query, List<Long> from, List<Long> ends) {
        List<Event> events =
                between(from, ends).stream().filter(event -> !event.isMalformed).toList();
        return query.answer(events, accounts).sorted().toList();
    }
}
