package io.frazil.kafka.cdc;

import static java.util.Objects.requireNonNull;

import io.debezium.relational.RelationalChangeRecordEmitter;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.decode.TextValues;
import io.frazil.kafka.source.Change;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Writes Debezium's events to the log, each transaction as one unit. It serves one run of the engine. */
final class TransactionWriter {
    private final CaptureLog log;
    private final Followers followers;
    private final Runnable checkOrigin;
    private final Set<List<String>> unfollowed = new HashSet<>();
    private final Bytes values = new Bytes();
    private final Bytes spelled = new Bytes();
    private CaptureLog.@Nullable Unit unit;
    private boolean hasBegun;
    private volatile boolean closed;

    /** Takes what throws if the slot or a table is not what it was. */
    TransactionWriter(CaptureLog log, Followers followers, Runnable checkOrigin) {
        this.log = log;
        this.followers = followers;
        this.checkOrigin = checkOrigin;
    }

    /** Returns the index of the last commit among the events, which is durable by then; or -1. */
    synchronized int write(List<SourceRecord> events) {
        checkOpen();
        log.checkRoom();
        if (!hasBegun) {
            // Debezium makes a slot that it finds missing.
            checkOrigin.run();
            hasBegun = true;
        }
        int lastCommit = -1;
        for (int index = 0; index < events.size(); index++) {
            SourceRecord event = events.get(index);
            Struct value = (Struct) event.value();
            if (value.schema().field("after") != null) {
                change(event, value);
            } else if (hasStatus(value, "BEGIN")) {
                begin();
            } else if (hasStatus(value, "END")) {
                commit((Long) requireNonNull(event.sourceOffset().get("lsn_commit")));
                lastCommit = index;
            }
        }
        log.sync();
        return lastCommit;
    }

    private static boolean hasStatus(Struct value, String status) {
        return value.schema().field("status") != null
                && value.getString("status").equals(status);
    }

    private void begin() {
        if (unit != null) {
            throw new IllegalStateException("a transaction begins within another");
        }
        unit = log.begin(this::checkOpen);
    }

    /** A transaction is sent again if the slot had not heard of it, or has forgotten in a crash. */
    private void commit(long position) {
        try (CaptureLog.Unit ending = requireNonNull(unit)) {
            unit = null;
            if (position > log.position()) {
                ending.commit(position);
            }
        }
    }

    private void change(SourceRecord event, Struct envelope) {
        Struct source = envelope.getStruct("source");
        String schema = source.getString("schema");
        String name = source.getString("table");
        List<Followers.Follower> tables = followers.of(schema, name);
        if (tables.isEmpty() && unfollowed.add(List.of(schema, name))) {
            // It may be a captured table under a new name.
            checkOrigin.run();
        }
        Struct before = envelope.getStruct("before");
        for (Followers.Follower table : tables) {
            switch (envelope.getString("op")) {
                case "t" -> requireNonNull(unit).add(followers.loggedAs(table.id()), Change.TRUNCATE, values.clear());
                case "d" -> add(table, isHalfOfUpdate(event) ? Change.OLD_KEY : Change.DELETE, before);
                default -> {
                    if (before != null) {
                        add(table, Change.OLD_KEY, before);
                    }
                    add(table, Change.PUT, envelope.getStruct("after"));
                }
            }
        }
    }

    /** Debezium sends an update of the key as a delete and an insert, but the insert may need the old row's values. */
    private static boolean isHalfOfUpdate(SourceRecord delete) {
        return delete.headers().lastWithName(RelationalChangeRecordEmitter.PK_UPDATE_NEWKEY_FIELD) != null;
    }

    private void add(Followers.Follower table, Change change, Struct row) {
        values.clear();
        for (CapturedTable.Column column : table.table().columns()) {
            if (row.schema().field(column.name()) == null) {
                TextValues.appendMissing(values);
                continue;
            }
            String text = change == Change.PUT || column.isKey() ? (String) row.getWithoutDefault(column.name()) : null;
            if (text == null) {
                TextValues.appendNull(values);
            } else if (text.equals(TextConnector.UNCHANGED)) {
                TextValues.appendUnchanged(values);
            } else {
                TextValues.append(spelled.clear().appendUtf8(text), values);
            }
        }
        requireNonNull(unit).add(followers.loggedAs(table.id()), change, values);
    }

    private void checkOpen() {
        if (closed) {
            throw new SqlException(SqlState.ADMIN_SHUTDOWN, "the stream of changes has been closed");
        }
    }

    /** Discards an unfinished transaction. Nothing is written after this has returned. */
    void close() {
        closed = true;
        synchronized (this) {
            CaptureLog.Unit unfinished = unit;
            unit = null;
            if (unfinished != null) {
                unfinished.close();
            }
            log.sync();
        }
    }
}
