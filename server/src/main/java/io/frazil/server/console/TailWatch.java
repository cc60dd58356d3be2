package io.frazil.server.console;

import com.google.common.collect.EvictingQueue;
import io.frazil.core.batch.Batch;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Sends the newest of the rows that SUBSCRIBE adds, in whole epochs, so that a page can resume after the last. */
final class TailWatch extends Watch {
    private static final int MOST_ROWS = 100;

    private @Nullable Long epoch;

    TailWatch(int number, Watched relation, ConsoleSession session, EventStream events) {
        super(number, relation, session, events);
        epoch = relation.after();
    }

    @Override
    void follow() {
        try (Outcome changes = session.execute(relation.subscribe(epoch))) {
            session.commit();
            List<Event.Column> all = changes.columns();
            List<Event.Column> columns = all.subList(FIRST_COLUMN, all.size());
            Queue<List<@Nullable String>> newest = EvictingQueue.create(MOST_ROWS);
            boolean greeted = false;
            long readingSince = System.nanoTime();
            while (!events.isStopped()) {
                Batch batch = changes.poll(PACE.toNanos());
                if (batch == null) {
                    continue;
                }
                if (batch.column(DIFF).getLong(0) != 0) {
                    addNewest(batch, changes, newest);
                    continue;
                }
                long complete = batch.column(EPOCH).getLong(0);
                boolean readsOn = System.nanoTime() - readingSince < READING.toNanos() && changes.isReady();
                if (!readsOn && (!greeted || !newest.isEmpty())) {
                    events.send(new Event.Arrivals(number, columns, List.copyOf(newest), Long.toString(complete)));
                    epoch = complete;
                    greeted = true;
                    newest.clear();
                    if (!changes.isReady()) {
                        events.pause(PACE);
                    }
                    readingSince = System.nanoTime();
                }
            }
        }
    }

    private static void addNewest(Batch batch, Outcome changes, Queue<List<@Nullable String>> newest) {
        for (int row = Math.max(0, batch.size() - MOST_ROWS); row < batch.size(); row++) {
            List<@Nullable String> values = changes.format(batch, row, FIRST_COLUMN);
            for (long copies = Math.min(MOST_ROWS, batch.column(DIFF).getLong(row)); copies > 0; copies--) {
                newest.add(values);
            }
        }
    }

    @Override
    void lostPlace() {
        epoch = null;
    }
}
