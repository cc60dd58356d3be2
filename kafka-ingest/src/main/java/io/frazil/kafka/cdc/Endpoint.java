package io.frazil.kafka.cdc;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.postgresql.Driver;

/** How to connect to the origin, with the values that secrets have when it is made. */
final class Endpoint {
    private static final String HOST = "hostname";
    private static final String PORT = "port";
    private static final String USER = "username";
    private static final String PASSWORD = "password";
    private static final String DATABASE = "database.name";
    private static final String SSL_MODE = "ssl.mode";
    private static final String SSL_ROOT = "ssl.root.cert";
    static final List<String> OPTIONS = List.of(HOST, PORT, USER, PASSWORD, DATABASE, SSL_MODE, SSL_ROOT);

    /** RisingWave's spellings, and what PostgreSQL calls them. */
    private static final Map<String, String> SSL_SPELLINGS =
            Map.of("disabled", "disable", "preferred", "prefer", "required", "require");

    private static final List<String> SSL_MODES =
            List.of("disable", "disabled", "prefer", "preferred", "require", "required", "verify-ca", "verify-full");

    /** Whatever the origin's defaults are, values are spelled in full, and no policy hides a row. */
    private static final String SETTINGS = "-c IntervalStyle=postgres -c extra_float_digits=3 -c bytea_output=hex"
            + " -c row_security=off -c statement_timeout=0 -c idle_in_transaction_session_timeout=0"
            + " -c synchronous_commit=local";

    private final String host;
    private final long port;
    private final String database;
    private final Map<String, String> properties = new HashMap<>();

    Endpoint(Options options) {
        String name = options.required(HOST).strip();
        host = name.matches("[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*") ? "[" + name + "]" : name;
        port = options.integer(PORT, 1, 65_535).orElse(5432L);
        database = options.required(DATABASE);
        // Debezium puts both into a URL as they are.
        if (!host.matches("[\\w.-]+|\\[[0-9a-fA-F:.]+]")) {
            throw options.invalid(HOST, "a host's name or address, without a port");
        }
        if (!database.matches("[^?&/%+$\\\\]+")) {
            throw options.invalid(DATABASE, "a name without any of ? & / % + $ \\");
        }
        String sslMode = options.choice(SSL_MODE, SSL_MODES).orElse("prefer");
        properties.put("user", options.required(USER));
        // Without a password or a certificate, the driver would look for those of whoever runs the server.
        properties.put(
                "password",
                options.text(PASSWORD).filter(text -> !text.isEmpty()).orElse("-"));
        properties.put("sslcert", "");
        properties.put("sslkey", "");
        properties.put("gssEncMode", "disable");
        properties.put("sslmode", SSL_SPELLINGS.getOrDefault(sslMode, sslMode));
        options.text(SSL_ROOT).ifPresent(file -> properties.put("sslrootcert", file));
        properties.put("options", SETTINGS);
        properties.put("connectTimeout", "5");
        properties.put("loginTimeout", "10");
        properties.put("tcpKeepAlive", "true");
    }

    String address() {
        return host + ":" + port;
    }

    /** Connects, with some more of the driver's properties. */
    Connection connect(Map<String, String> more) {
        Properties all = new Properties();
        all.putAll(properties);
        all.put("ApplicationName", "Frazil");
        all.putAll(more);
        try {
            return Objects.requireNonNull(new Driver().connect("jdbc:postgresql://" + address() + "/" + database, all));
        } catch (SQLException e) {
            throw new SqlException(
                    SqlState.UNABLE_TO_CONNECT,
                    "could not connect to PostgreSQL at " + address() + ": " + e.getMessage(),
                    e);
        }
    }

    /** Adds the same to Debezium's configuration. */
    void addTo(Properties debezium) {
        debezium.put("database.hostname", host);
        debezium.put("database.port", Long.toString(port));
        debezium.put("database.dbname", database);
        properties.forEach((key, value) -> debezium.put("database." + key, value));
    }
}
