package io.frazil.iceberg.catalog;

import io.frazil.core.option.Options;
import java.util.List;
import java.util.Optional;

/** How options and errors name a table. */
public final class TableNames {
    public static final String DATABASE = "database.name";
    public static final String TABLE = "table.name";
    public static final List<String> KEYS = List.of(DATABASE, TABLE);

    /** Where a sink or a source finds its table unless it is told otherwise. */
    public static final String DEFAULT_DATABASE = "public";

    private static final int MAX_LENGTH = 255;

    private TableNames() {}

    public static Optional<String> database(Options options) {
        return name(options, DATABASE);
    }

    public static Optional<String> table(Options options) {
        return name(options, TABLE);
    }

    public static String describe(String database, String table) {
        return "Iceberg table \"" + database + "." + table + "\"";
    }

    private static Optional<String> name(Options options, String key) {
        Optional<String> name = options.text(key);
        if (name.isPresent() && (name.get().isBlank() || name.get().length() > MAX_LENGTH)) {
            throw options.invalid(key, "a name of 1 to " + MAX_LENGTH + " characters");
        }
        return name;
    }
}
