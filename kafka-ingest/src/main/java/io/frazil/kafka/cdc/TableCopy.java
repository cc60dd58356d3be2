package io.frazil.kafka.cdc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.Quotes;
import io.frazil.kafka.decode.TextValues;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.postgresql.replication.LogSequenceNumber;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The rows of a table as of a position in the origin's log. Only the making of a slot tells the position of a snapshot,
 * so this makes a temporary one, as PostgreSQL's own subscribers do.
 */
final class TableCopy implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TableCopy.class);

    private final String address;
    private final Connection connection;
    private final Bytes text = new Bytes();
    private @Nullable CopyOut rows;

    TableCopy(Endpoint endpoint) {
        address = endpoint.address();
        connection = endpoint.connect(
                Map.of("replication", "database", "preferQueryMode", "simple", "assumeMinServerVersion", "14"));
    }

    /**
     * Waits for the transactions that are writing, and returns a position. The rows have the changes of just those
     * transactions that end at or before it.
     */
    long begin(CapturedTable table) {
        String slot = "frazil_copy_" + UUID.randomUUID().toString().replace("-", "");
        try (Statement statement = connection.createStatement()) {
            statement.execute("BEGIN READ ONLY ISOLATION LEVEL REPEATABLE READ");
            ResultSet made = statement.executeQuery(
                    "CREATE_REPLICATION_SLOT " + slot + " TEMPORARY LOGICAL pgoutput USE_SNAPSHOT");
            made.next();
            long position = LogSequenceNumber.valueOf(made.getString("consistent_point"))
                    .asLong();
            statement.execute("LOCK TABLE " + table.quotedName() + " IN ACCESS SHARE MODE");
            ResultSet kind = statement.executeQuery(
                    "SELECT relkind = 'p', relfilenode <> pg_relation_filenode(oid) FROM pg_class WHERE oid = "
                            + table.oid());
            if (!kind.next() || kind.getBoolean(2)) {
                // The snapshot would see none of its rows.
                throw new SqlException(
                                SqlState.SERIALIZATION_FAILURE, table.describe() + " was rewritten as its copy began")
                        .withHint("Run the statement again.");
            }
            boolean isPartitioned = kind.getBoolean(1);
            String columns = table.columns().stream()
                    .map(column -> Quotes.identifier(column.name()))
                    .collect(joining(", "));
            rows = connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("COPY (SELECT " + columns + " FROM " + (isPartitioned ? "" : "ONLY ") + table.quotedName()
                            + ") TO STDOUT");
            return position;
        } catch (SQLException e) {
            throw Origin.failure(address, e);
        }
    }

    /** The values of the next row, or null after the last. */
    @Nullable
    Bytes next() {
        try {
            byte[] line = requireNonNull(rows).readFromCopy();
            return line == null ? null : values(line);
        } catch (SQLException e) {
            throw Origin.failure(address, e);
        }
    }

    private Bytes values(byte[] line) {
        Bytes values = new Bytes(line.length + 8);
        boolean isNull = false;
        for (int at = 0; at < line.length; at++) {
            if (line[at] == '\\') {
                at++;
                isNull = line[at] == 'N';
                text.appendByte(unescaped(line[at]));
            } else if (line[at] != '\t' && line[at] != '\n') {
                text.appendByte(line[at]);
            } else {
                if (isNull) {
                    TextValues.appendNull(values);
                } else {
                    TextValues.append(text, values);
                }
                isNull = false;
                text.clear();
            }
        }
        return values;
    }

    private static int unescaped(byte letter) {
        int index = "bfnrtv".indexOf(letter);
        return index < 0 ? letter : "\b\f\n\r\t\013".charAt(index);
    }

    /** On any thread, stops whatever the origin is doing for it. */
    void cancel() {
        try {
            if (!connection.isClosed()) {
                connection.unwrap(PGConnection.class).cancelQuery();
                connection.abort(Runnable::run);
            }
        } catch (SQLException e) {
            LOG.debug("a copy from {} could not be cancelled", address, e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw Origin.failure(address, e);
        }
    }
}
