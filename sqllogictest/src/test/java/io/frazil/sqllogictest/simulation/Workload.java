package io.frazil.sqllogictest.simulation;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.topic.Topic;
import io.frazil.sqllogictest.simulation.Model.Account;
import io.frazil.sqllogictest.simulation.Model.Event;
import io.frazil.sqllogictest.simulation.Model.Relation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The client. Each step is a request or a few, which it also applies to the model. It stops at what is {@link Unanswered}. */
final class Workload {
    private static final List<Query> VIEWS =
            List.of(Query.TOTALS, Query.RECENT, Query.JOINED, Query.IDLE, Query.RICHEST, Query.NOTES);
    private static final List<Query> SINKS = List.of(Query.APPEND_SINK, Query.UPSERT_SINK);
    private static final int BUSY_ACCOUNTS = 12;
    private static final int RETAINED_MINUTES = 30;

    private final Machine machine;
    private final Model model;
    private final Checker checker;
    private final boolean hasLake;
    private final Consumer<String> trace;
    private final List<Producer> producers;
    private int relationsMade;
    private boolean retentionIsOn;

    /** Creates what every run has. */
    Workload(Machine machine, Model model, Checker checker, boolean hasLake, Consumer<String> trace) {
        this.machine = machine;
        this.model = model;
        this.checker = checker;
        this.hasLake = hasLake;
        this.trace = trace;
        model.latestMinute = minute();
        run("CREATE TOPIC events WITH (partitions = " + Model.PARTITIONS + ")");
        run("CREATE SOURCE events (account int8, amount int8, minute int8, at timestamptz) INCLUDE partition AS part"
                + " INCLUDE offset AS place WITH (connector = 'kafka', topic = 'events') FORMAT PLAIN ENCODE JSON");
        run("CREATE TABLE accounts (id int8 PRIMARY KEY, balance int8, note text)");
        run("CREATE MATERIALIZED VIEW progress AS " + Query.PROGRESS.sql());
        producers = IntStream.range(0, Model.PARTITIONS)
                .mapToObj(partition -> new Producer(machine, partition))
                .toList();
    }

    void createFirstRelation(Random chance) {
        createOrDrop(pick(hasLake ? SINKS : VIEWS, chance));
    }

    void step(Random chance, Fault fault) {
        int choice = chance.nextInt(hasLake ? 120 : 100);
        if (choice < 28) {
            produce(chance);
        } else if (choice < 32) {
            trace.accept("send a batch again");
            pick(producers, chance).retry();
        } else if (choice < 62) {
            write(chance);
        } else if (choice < 76) {
            createOrDrop(pick(VIEWS, chance));
        } else if (choice < 82) {
            run("CHECKPOINT");
        } else if (choice < 90) {
            moveClock(Duration.ofMinutes(chance.nextInt(-60, 100)));
        } else if (choice < 95) {
            expire();
        } else if (choice < 100) {
            trace.accept("read a moment");
            checker.checkMoment();
        } else if (choice < 105) {
            createOrDrop(pick(SINKS, chance));
        } else if (fault == Fault.LAKE_OUTAGE || fault == Fault.FULL_DISK) {
            flushBriefly();
        } else {
            run("FLUSH");
        }
    }

    /** Finds out what came of the requests that were not answered, as a careful client would. */
    void reconcile() {
        machine.reconnect();
        producers.forEach(Producer::checkNothingIsLost);
        if (retentionIsOn) {
            endRetention();
        }
        assertThat(starts()).as("where the partitions start").isEqualTo(model.starts);
        Relation doubted = model.relationInDoubt;
        if (doubted != null) {
            model.relations.compute(doubted.name(), (name, known) -> exists(name) ? doubted : null);
            model.relationInDoubt = null;
        }
        producers.forEach(Producer::retry);
    }

    private void produce(Random chance) {
        int partition = chance.nextInt(Model.PARTITIONS);
        Producer producer = producers.get(partition);
        producer.await();
        List<Event> sent = model.sent.get(partition);
        List<Event> batch = new ArrayList<>();
        for (int left = chance.nextInt(20); left >= 0; left--) {
            // The last is sound, so that a view can show how far the partition has been read.
            boolean isMalformed = chance.nextInt(15) == 0 && left > 0;
            long offset = sent.size() + (long) batch.size();
            batch.add(new Event(
                    partition, offset, chance.nextInt(BUSY_ACCOUNTS), chance.nextInt(1000), minute(), isMalformed));
        }
        trace.accept("produce " + batch.size() + " records to partition " + partition + " from offset " + sent.size());
        sent.addAll(batch);
        producer.send(batch);
        if (chance.nextBoolean()) {
            producer.await();
        }
    }

    private void write(Random chance) {
        Map<Long, Account> after = new HashMap<>(model.accounts);
        long id = chance.nextInt(BUSY_ACCOUNTS);
        long amount = chance.nextInt(1, 1000);
        switch (chance.nextInt(8)) {
            case 0, 1, 2 -> {
                after.put(id, new Account(id, amount, "n" + id));
                commit(
                        "INSERT INTO accounts VALUES (" + id + ", " + amount + ", 'n" + id + "') ON CONFLICT (id)"
                                + " DO UPDATE SET balance = excluded.balance, note = excluded.note",
                        after);
            }
            case 3, 4 -> transfer(id, chance.nextInt(BUSY_ACCOUNTS), amount, chance.nextInt(4) > 0, after);
            case 5 -> {
                after.keySet().removeIf(key -> key % 3 == id % 3);
                commit("DELETE FROM accounts WHERE id % 3 = " + id % 3, after);
            }
            default -> {
                // The largest of these take a good part of the memory budget, so that state is evicted and writes
                // spill.
                long last = id + chance.nextInt(150);
                int length = pick(List.of(1, 100, 3000), chance);
                for (long each = id; each <= last; each++) {
                    after.putIfAbsent(each, new Account(each, each * amount, "x".repeat(length) + each));
                }
                commit(
                        "INSERT INTO accounts SELECT g, g * " + amount + ", repeat('x', " + length + ") || g"
                                + " FROM generate_series(" + id + ", " + last + ") g ON CONFLICT DO NOTHING",
                        after);
            }
        }
    }

    private void transfer(long from, long to, long amount, boolean commits, Map<Long, Account> after) {
        run("BEGIN");
        run("UPDATE accounts SET balance = balance - " + amount + " WHERE id = " + from);
        run("UPDATE accounts SET balance = balance + " + amount + " WHERE id = " + to);
        after.computeIfPresent(from, (id, old) -> new Account(id, old.balance() - amount, old.note()));
        after.computeIfPresent(to, (id, old) -> new Account(id, old.balance() + amount, old.note()));
        commit(commits ? "COMMIT" : "ROLLBACK", commits ? after : model.accounts);
    }

    private void commit(String statement, Map<Long, Account> after) {
        try {
            run(statement);
            model.accounts = after;
        } catch (Unanswered e) {
            model.accountsInDoubt = hasState(e, SqlState.DISK_FULL) ? null : after;
            throw e;
        }
    }

    private void createOrDrop(Query query) {
        Optional<Relation> present = model.relations.values().stream()
                .filter(relation -> relation.query() == query)
                .findAny();
        Relation relation = present.orElseGet(
                () -> new Relation(query.name().toLowerCase(Locale.ROOT) + ++relationsMade, query, model.starts));
        model.relationInDoubt = relation;
        run(present.isPresent() ? relation.drop() : relation.create());
        model.relations.compute(relation.name(), (name, known) -> known == null ? relation : null);
        model.relationInDoubt = null;
    }

    private boolean exists(String relation) {
        try {
            machine.sql("SELECT k FROM " + relation + " LIMIT 0");
            return true;
        } catch (Unanswered e) {
            if (!hasState(e, SqlState.UNDEFINED_TABLE) || machine.disk().isCut()) {
                throw e;
            }
            return false;
        }
    }

    private void moveClock(Duration distance) {
        trace.accept("move the clock by " + distance);
        machine.clock().advance(distance);
        model.latestMinute = Math.max(model.latestMinute, minute());
    }

    /** Retention is on for this step alone, so that the model knows what a new view starts from. */
    private void expire() {
        producers.forEach(Producer::await);
        checker.awaitAllApplied();
        retentionIsOn = true;
        run("ALTER TOPIC events SET (retention = '" + RETAINED_MINUTES + " minutes')");
        endRetention();
        run("CHECKPOINT");
        machine.topics().sweep();
    }

    private void endRetention() {
        run("ALTER TOPIC events RESET (retention)");
        List<Long> starts = starts();
        assertThat(model.between(starts, model.starts))
                .as("records that came back")
                .isEmpty();
        assertThat(model.between(model.starts, starts))
                .as("records that expired")
                .allMatch(event -> event.minute() < minute() - RETAINED_MINUTES);
        model.starts = starts;
        retentionIsOn = false;
    }

    /** Makes the sinks try to commit, without waiting for the end of an outage. */
    private void flushBriefly() {
        run("SET statement_timeout = 40");
        try {
            run("FLUSH");
        } catch (Unanswered e) {
            if (!hasState(e, SqlState.QUERY_CANCELED) || machine.disk().isCut()) {
                throw e;
            }
        }
        machine.reconnect();
    }

    private List<Long> starts() {
        Topic topic = machine.topics().get(Producer.TOPIC);
        return IntStream.range(0, Model.PARTITIONS).mapToObj(topic::startOffset).toList();
    }

    private long minute() {
        return MILLISECONDS.toMinutes(machine.clock().millis());
    }

    private void run(String statement) {
        trace.accept(statement);
        machine.sql(statement);
    }

    static boolean hasState(Unanswered failure, SqlState state) {
        return failure.getCause() instanceof SqlException cause && cause.state() == state;
    }

    private static <T> T pick(List<T> choices, Random chance) {
        return choices.get(chance.nextInt(choices.size()));
    }
}
