package io.frazil.iceberg.catalog;

import static java.util.Objects.requireNonNull;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.files.Locations;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JDBC URL that is safe to open. Drivers take parameters that load classes, run scripts or write files, so only known
 * drivers and harmless parameters pass.
 *
 * @param file the database, if it is SQLite's
 */
record JdbcAddress(String url, @Nullable Path file) {
    private static final Pattern POSTGRES = Pattern.compile("jdbc:postgresql://[\\w.:,\\[\\]-]+/[^?/]*(?:\\?(.*))?");
    private static final Pattern SQLITE = Pattern.compile("jdbc:sqlite:((?:file:)?/[^?\\x00]*)");
    private static final List<String> POSTGRES_PARAMETERS = List.of(
            "user",
            "password",
            "currentSchema",
            "ssl",
            "sslmode",
            "sslrootcert",
            "targetServerType",
            "ApplicationName");

    /** An error does not repeat the URL, which could hold a password. */
    static JdbcAddress parse(String text) {
        String url = text.strip();
        Matcher sqlite = SQLITE.matcher(url);
        if (sqlite.matches()) {
            return sqlite(Locations.localPath(sqlite.group(1)));
        }
        Matcher postgres = POSTGRES.matcher(url);
        if (postgres.matches()) {
            if (postgres.group(1) != null) {
                Pattern.compile("&").splitAsStream(postgres.group(1)).forEach(JdbcAddress::checkParameter);
            }
            return new JdbcAddress(url, null);
        }
        boolean otherDriver = url.matches("(?s)jdbc:(?!postgresql:|sqlite:)\\w+:.*");
        throw (otherDriver
                        ? SqlException.unsupported("a JDBC catalog other than on PostgreSQL or SQLite")
                        : invalid(""))
                .withHint("Write 'jdbc:postgresql://host:5432/database' or 'jdbc:sqlite:/path/to/catalog.db'.");
    }

    static JdbcAddress sqlite(Path file) {
        return new JdbcAddress("jdbc:sqlite:" + file.toUri(), file);
    }

    /** The URL without its parameters, but for the schema, which is part of where the catalog is. */
    String place() {
        Matcher schema = Pattern.compile("[?&](currentSchema=[^&]*)").matcher(url);
        return url.replaceFirst("\\?.*", "") + (schema.find() ? "?" + requireNonNull(schema.group(1)) : "");
    }

    /** Makes commits durable, and bounds every wait. */
    Map<String, String> driverProperties() {
        return file != null
                ? Map.of("synchronous", "FULL", "busy_timeout", "5000")
                // With no password at all, the driver would look for one in the server account's home folder.
                : Map.of("connectTimeout", "5", "loginTimeout", "10", "socketTimeout", "20", "password", "");
    }

    private static void checkParameter(String parameter) {
        String name = parameter.replaceFirst("=.*", "");
        if (!POSTGRES_PARAMETERS.contains(name)) {
            throw invalid(": it has a parameter that is not allowed")
                    .withHint("Its parameters can be " + String.join(", ", POSTGRES_PARAMETERS) + ".");
        }
    }

    private static SqlException invalid(String reason) {
        return new SqlException(
                SqlState.INVALID_PARAMETER_VALUE,
                "invalid value for option \"" + CatalogSettings.ADDRESS + "\"" + reason);
    }
}
