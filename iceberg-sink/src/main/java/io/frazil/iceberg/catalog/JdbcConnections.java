package io.frazil.iceberg.catalog;

import static java.util.Objects.requireNonNull;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.log.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.iceberg.jdbc.JdbcClientPool;

/** A connection for each call. Iceberg leaves some result sets open, which on a pooled one would hold a lock. */
final class JdbcConnections extends JdbcClientPool {
    private final Storage storage;
    private final Supplier<JdbcAddress> address;
    private final Options login;

    JdbcConnections(Storage storage, Supplier<JdbcAddress> address, Options login) {
        super(1, address.get().place(), Map.of());
        this.storage = storage;
        this.address = address;
        this.login = login;
    }

    String place() {
        return address.get().place();
    }

    /** Whether connecting would create the database. */
    boolean isMissing() {
        Path file = address.get().file();
        return file != null && !Files.exists(file);
    }

    @Override
    public synchronized <R> R run(Action<R, Connection, SQLException> action, boolean retry) throws SQLException {
        try (Connection connection = newClient()) {
            return action.run(connection);
        }
    }

    <R> R call(Action<R, Connection, SQLException> action) {
        try {
            return run(action, false);
        } catch (SQLException e) {
            throw new SqlException(
                    SqlState.IO_ERROR, "could not use the catalog at " + place() + ": " + e.getMessage());
        }
    }

    @Override
    protected Connection newClient() {
        Properties properties = new Properties();
        properties.putAll(address.get().driverProperties());
        login.text(CatalogSettings.USER).ifPresent(user -> properties.put("user", user));
        login.text(CatalogSettings.PASSWORD).ifPresent(password -> properties.put("password", password));
        if (isMissing()) {
            storage.createFolder(
                    requireNonNull(requireNonNull(address.get().file()).getParent()));
        }
        try {
            return DriverManager.getConnection(address.get().url(), properties);
        } catch (SQLException e) {
            throw new SqlException(
                    SqlState.UNABLE_TO_CONNECT,
                    "could not connect to the catalog at " + place() + ": " + e.getMessage());
        }
    }
}
