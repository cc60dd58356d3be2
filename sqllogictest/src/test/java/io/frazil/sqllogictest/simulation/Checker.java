package io.frazil.sqllogictest.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.sqllogictest.Lake;
import io.frazil.sqllogictest.simulation.Model.Account;
import io.frazil.sqllogictest.simulation.Model.Event;
import io.frazil.sqllogictest.simulation.Model.Relation;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.locks.LockSupport;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;

/** Holds what the database answers against the model. */
final class Checker {
    static final List<Long> BEGINNING = Collections.nCopies(Model.PARTITIONS, 0L);

    private static final long RECENT_MINUTES = 60;
    private static final long POLL_NANOS = 500_000;

    private final Machine machine;
    private final Model model;

    /** By partition, how far any answer has shown it to be applied. */
    private List<Long> applied = BEGINNING;

    /** Some answer has shown the minutes before this one to have aged out. */
    private long horizon;

    Checker(Machine machine, Model model) {
        this.machine = machine;
        this.model = model;
    }

    /** Reads everything in one statement, while records may be arriving, and requires it to be one moment of the model. */
    void checkMoment() {
        List<Relation> relations = List.copyOf(model.relations.values());
        List<String> queries = new ArrayList<>(List.of(
                "progress",
                "(" + Query.ACCOUNTS.sql() + ") q",
                "(" + Query.EVENTS.sql() + ") q",
                "(SELECT count(*), 0::int8, 0::int8 FROM frazil_catalog.dead_letters) q"));
        int fixed = queries.size();
        relations.forEach(relation -> queries.add(relation.name()));
        List<List<Row>> found = readTogether(queries);

        noteProgress(found.get(0));
        resolveAccounts(found.get(1));
        expect("accounts", found.get(1), model.rows(Query.ACCOUNTS, BEGINNING, applied));
        expect("events", found.get(2), model.rows(Query.EVENTS, model.starts, applied));
        long malformed = model.between(BEGINNING, applied).stream()
                .filter(Event::isMalformed)
                .count();
        expect("dead letters", found.get(3), List.of(new Row(malformed, 0, 0)));
        for (int i = 0; i < relations.size(); i++) {
            Relation relation = relations.get(i);
            List<Row> rows = found.get(fixed + i);
            List<Row> expected = model.rows(relation.query(), relation.starts(), applied);
            expect(relation.name(), rows, relation.query() == Query.RECENT ? stillRecent(expected, rows) : expected);
        }
    }

    /** Waits until every record that was sent is applied. They have all been acknowledged. */
    void awaitAllApplied() {
        while (!applied.equals(model.ends())) {
            LockSupport.parkNanos(POLL_NANOS);
            noteProgress(readTogether(List.of("progress")).get(0));
        }
    }

    /** Reads the tables of sinks that have committed everything, with none of Frazil's code. */
    void checkLake() throws IOException, SQLException {
        for (Relation sink : model.relations.values()) {
            if (sink.query().isSink()) {
                List<Row> rows = new ArrayList<>();
                try (CloseableIterable<Record> records = IcebergGenerics.read(
                                Lake.table(machine.dataFolder(), sink.name()))
                        .build()) {
                    records.forEach(row -> rows.add(new Row((Long) row.get(0), (Long) row.get(1), (Long) row.get(2))));
                }
                Collections.sort(rows);
                expect("Iceberg table " + sink.name(), rows, model.rows(sink.query(), sink.starts(), model.ends()));
            }
        }
    }

    private List<List<Row>> readTogether(List<String> relations) {
        StringJoiner statement = new StringJoiner(" UNION ALL ");
        List<List<Row>> found = new ArrayList<>();
        for (String relation : relations) {
            statement.add("SELECT " + found.size() + ", * FROM " + relation);
            found.add(new ArrayList<>());
        }
        for (List<Long> row : machine.sql(statement.toString())) {
            found.get(row.get(0).intValue()).add(new Row(row.get(1), row.get(2), row.get(3)));
        }
        found.forEach(Collections::sort);
        return found;
    }

    private void noteProgress(List<Row> progress) {
        List<Long> now = new ArrayList<>(BEGINNING);
        progress.forEach(row -> now.set((int) row.k(), row.b()));
        for (int partition = 0; partition < Model.PARTITIONS; partition++) {
            assertThat(now.get(partition))
                    .as("how far partition %s is applied, against an earlier answer and what was sent", partition)
                    .isBetween(applied.get(partition), model.ends().get(partition));
        }
        applied = now;
        expect("progress", progress, model.rows(Query.PROGRESS, BEGINNING, applied));
    }

    /** A write that was not answered is there whole or not at all, and stays as it is first seen. */
    private void resolveAccounts(List<Row> found) {
        Map<Long, Account> written = model.accountsInDoubt;
        model.accountsInDoubt = null;
        if (written != null
                && Query.ACCOUNTS.answer(List.of(), written).sorted().toList().equals(found)) {
            model.accounts = written;
        }
    }

    /** A minute may have aged out only if the clock has been far enough, and then never comes back. */
    private List<Row> stillRecent(List<Row> allMinutes, List<Row> found) {
        long first = found.isEmpty() ? Long.MAX_VALUE : found.get(0).k();
        for (Row row : allMinutes) {
            if (row.k() < first && row.k() <= model.latestMinute - RECENT_MINUTES) {
                horizon = Math.max(horizon, row.k() + 1);
            }
        }
        return allMinutes.stream().filter(row -> row.k() >= horizon).toList();
    }

    private static void expect(String relation, List<Row> found, List<Row> expected) {
        if (!found.equals(expected)) {
            throw new AssertionError(relation + " lacks " + surplus(expected, found) + " and should not have "
                    + surplus(found, expected));
        }
    }

    private static List<Row> surplus(List<Row> rows, List<Row> others) {
        Map<Row, Integer> counts = new HashMap<>();
        others.forEach(row -> counts.merge(row, 1, Integer::sum));
        return rows.stream()
                .filter(row -> counts.merge(row, -1, Integer::sum) < 0)
                .limit(10)
                .toList();
    }
}
