package io.frazil.executor.exchange;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.distribution.Route.Delivery;
import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/**
 * Holds rows between the workers that send them and those that receive them. A receiver gets its rows sender by sender,
 * each in the order sent.
 *
 * <p>Methods that take {@code senders} touch the rows of only that many workers, counted from the first. The others may
 * go on sending meanwhile. Different receivers may read at the same time.
 */
public final class Exchange implements AutoCloseable {
    private final Delivery delivery;
    private final List<SqlType> types;
    private final List<Integer> keys;
    private final int workers;
    private final BufferAllocator allocator;
    private final List<Outbox> outboxes = new ArrayList<>();
    private final List<Inbox> inboxes = new ArrayList<>();

    public Exchange(
            Delivery delivery, List<SqlType> types, List<Integer> keys, int workers, BufferAllocator allocator) {
        this.delivery = delivery;
        this.types = types;
        this.keys = keys;
        this.workers = workers;
        this.allocator = allocator;
    }

    public List<SqlType> types() {
        return types;
    }

    /** Adds the next worker as a sender. Once that has {@code mostBytes} waiting, {@code onFull} must have them taken. */
    public BatchConsumer addSender(long mostBytes, Runnable onFull) {
        Outbox outbox = new Outbox(types, keys, workers, allocator);
        outboxes.add(outbox);
        return batch -> {
            if (delivery == Delivery.BY_KEY) {
                outbox.addByKey(batch);
            } else {
                outbox.add(batch);
            }
            if (outbox.bytes() >= mostBytes) {
                onFull.run();
            }
        };
    }

    /** Adds the next worker as a receiver, which gets its rows in {@code empty}. */
    public void addReceiver(Batch empty, BatchConsumer consumer) {
        inboxes.add(new Inbox(empty, consumer));
    }

    public long rows(int senders) {
        long rows = 0;
        for (Outbox outbox : first(senders)) {
            rows += outbox.rows().size();
        }
        return rows;
    }

    /** Gives a worker its rows. Unless they run {@code inParallel}, the first gets all that any could take. */
    public void deliver(int receiver, int senders, boolean inParallel) {
        int takers = delivery == Delivery.BY_KEY || inParallel ? inboxes.size() : 1;
        if (receiver >= takers) {
            return;
        }
        Inbox inbox = inboxes.get(receiver);
        if (delivery == Delivery.BY_KEY) {
            first(senders).forEach(outbox -> outbox.giveOwned(receiver, inbox));
        } else {
            long rows = rows(senders);
            giveStretch(rows * receiver / takers, rows * (receiver + 1) / takers, senders, inbox);
        }
        inbox.flush();
    }

    /** Forgets the rows that have been delivered. */
    public void clear(int senders) {
        first(senders).forEach(Outbox::clear);
    }

    /** Frees the buffers. If they were empty, the exchange can still be used, and must then be closed again. */
    @Override
    public void close() {
        outboxes.forEach(Outbox::release);
    }

    private void giveStretch(long from, long to, int senders, Inbox inbox) {
        long before = 0;
        for (Outbox outbox : first(senders)) {
            Batch rows = outbox.rows();
            inbox.take(rows, (int) Math.max(0, from - before), (int) Math.min(rows.size(), to - before));
            before += rows.size();
        }
    }

    private List<Outbox> first(int senders) {
        return senders >= outboxes.size() ? outboxes : outboxes.subList(0, senders);
    }
}
