package io.frazil.kafka.cdc;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.postgresql.util.PSQLException;

/** An ordinary connection to the origin. A position is a byte count in its write-ahead log. */
final class Origin implements AutoCloseable {
    private static final int OLDEST_VERSION = 14;
    private static final int ANSWER_MILLIS = 30_000;

    /** Reads the current row of a result. */
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final String address;
    private final Connection connection;

    Origin(Endpoint endpoint) {
        address = endpoint.address();
        connection = endpoint.connect(Map.of("socketTimeout", Integer.toString(ANSWER_MILLIS / 1000)));
    }

    /** The error of something that must be put right at the origin. */
    static SqlException unfit(String message) {
        return new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, message);
    }

    static SqlException failure(String address, SQLException cause) {
        String code = String.valueOf(cause.getSQLState());
        SqlState state = code.startsWith("08") || code.startsWith("57")
                ? SqlState.CONNECTION_FAILURE
                : code.equals(SqlState.INSUFFICIENT_PRIVILEGE.code())
                        ? SqlState.INSUFFICIENT_PRIVILEGE
                        : SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
        String message = cause instanceof PSQLException error && error.getServerErrorMessage() != null
                ? error.getServerErrorMessage().getMessage()
                : cause.getMessage();
        return new SqlException(state, "PostgreSQL at " + address + ": " + message, cause);
    }

    void checkCanReplicate() {
        String server = "PostgreSQL at " + address;
        if (Integer.parseInt(text("SHOW server_version_num")) / 10_000 < OLDEST_VERSION) {
            throw SqlException.unsupported("capturing changes from PostgreSQL before version " + OLDEST_VERSION);
        }
        String level = text("SHOW wal_level");
        if (!level.equals("logical")) {
            throw unfit(server + " has wal_level = " + level + ", but capturing changes needs logical")
                    .withHint("Run ALTER SYSTEM SET wal_level = logical there, and restart it.");
        }
        if (text("SELECT pg_is_in_recovery()::text").equals("true")) {
            throw unfit(server + " is a standby").withHint("Name the primary.");
        }
    }

    Optional<Slot> slot(String name) {
        return query(
                        """
                        SELECT coalesce(plugin = 'pgoutput' AND database = current_database(), false), active,
                               coalesce(wal_status = 'lost', false), (confirmed_flush_lsn - '0/0')::bigint,
                               (pg_current_wal_lsn() - '0/0')::bigint
                        FROM pg_replication_slots WHERE slot_name = ?""",
                        row -> new Slot(
                                name,
                                row.getBoolean(1),
                                row.getBoolean(2),
                                row.getBoolean(3),
                                row.getLong(4),
                                row.getLong(5)),
                        name)
                .stream()
                .findFirst();
    }

    /** Makes a slot and returns its position. That waits for every transaction that is writing. */
    long createSlot(String name) {
        try {
            connection.setNetworkTimeout(Runnable::run, 0);
            long position = position("SELECT lsn FROM pg_create_logical_replication_slot(?, 'pgoutput')", name);
            connection.setNetworkTimeout(Runnable::run, ANSWER_MILLIS);
            return position;
        } catch (SQLException e) {
            throw failure(address, e);
        }
    }

    /** Moves a slot past all that has been committed, and returns its position. */
    long advanceSlot(String name) {
        fence();
        return position("SELECT end_lsn FROM pg_replication_slot_advance(?, pg_current_wal_lsn())", name);
    }

    /** Drops a slot, if it exists. Its last reader may not have noticed yet that its client has gone. */
    void dropSlot(String name) {
        execute(
                "SELECT pg_terminate_backend(active_pid, 5000) FROM pg_replication_slots WHERE slot_name = ? AND active",
                name);
        execute("SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE slot_name = ?", name);
    }

    /**
     * Commits a transaction that changes no table but reaches every slot. A stream has passed the returned position once
     * it has that transaction, and so all that were committed before.
     */
    long fence() {
        return position("SELECT pg_logical_emit_message(true, 'frazil', '')");
    }

    private long position(String sql, Object... parameters) {
        return query("SELECT ((" + sql + ") - '0/0')::bigint", row -> row.getLong(1), parameters)
                .get(0);
    }

    private String text(String sql) {
        return query(sql, row -> row.getString(1)).get(0);
    }

    void execute(String sql, Object... parameters) {
        query(sql, row -> true, parameters);
    }

    <T> List<T> query(String sql, RowReader<T> reader, Object... parameters) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < parameters.length; index++) {
                statement.setObject(index + 1, parameters[index]);
            }
            List<T> results = new ArrayList<>();
            if (statement.execute()) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    results.add(reader.read(rows));
                }
            }
            return results;
        } catch (SQLException e) {
            throw failure(address, e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(address, e);
        }
    }
}
