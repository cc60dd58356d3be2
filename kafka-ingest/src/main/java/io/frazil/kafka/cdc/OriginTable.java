package io.frazil.kafka.cdc;

import static java.util.stream.Collectors.toSet;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.Quotes;
import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * A table as the origin describes it now.
 *
 * @param key the columns by which the origin says which row has changed; none if it does not
 */
public record OriginTable(long oid, String schema, String name, List<Column> columns, List<String> key) {
    /**
     * A column.
     *
     * @param type as SQL spells it; of a domain, the type beneath it
     * @param ownType the same if Frazil has that type, and otherwise {@code text} or {@code text[]}
     * @param isGenerated whether the origin computes it, and so does not send it
     */
    public record Column(String name, String type, String ownType, boolean isGenerated) {}

    private static final String COLUMNS = """
            WITH RECURSIVE resolved AS (
                SELECT attnum, attname, attgenerated, atttypid, atttypmod
                FROM pg_attribute WHERE attrelid = ?::oid AND attnum > 0 AND NOT attisdropped
                UNION ALL
                SELECT attnum, attname, attgenerated, typbasetype, typtypmod
                FROM resolved JOIN pg_type ON oid = atttypid WHERE typtype = 'd')
            SELECT attname, format_type(atttypid, atttypmod), atttypid::int, typname LIKE '\\_%' AND typcategory = 'A',
                   attgenerated <> ''
            FROM resolved JOIN pg_type ON oid = atttypid WHERE typtype <> 'd' ORDER BY attnum""";

    private static final String KEY = """
            SELECT attname
            FROM pg_class c JOIN pg_index ON indrelid = c.oid
                 CROSS JOIN unnest(indkey) WITH ORDINALITY AS k (number, place)
                 JOIN pg_attribute ON attrelid = c.oid AND attnum = number
            WHERE c.oid = ?::oid AND place <= indnkeyatts AND indimmediate
                  AND CASE relreplident WHEN 'i' THEN indisreplident WHEN 'n' THEN false ELSE indisprimary END
            ORDER BY place""";

    /** Finds a table by its name as it is or, failing that, as SQL would read it. Throws unless it can be captured. */
    static OriginTable find(String schema, String written, Origin origin) {
        String qualified = written.contains(".") ? written : Quotes.identifier(schema) + "." + written;
        List<Long> found = origin.query("""
                SELECT c.oid::bigint FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                WHERE nspname || '.' || relname = ? OR (nspname = ? AND relname = ?)""", row -> row.getLong(1), written, schema, written);
        long oid = found.isEmpty()
                ? origin.query("SELECT to_regclass(?)::oid::bigint", row -> row.getLong(1), qualified)
                        .get(0)
                : found.get(0);
        if (oid == 0) {
            throw new SqlException(SqlState.UNDEFINED_TABLE, "table \"" + written + "\" does not exist at the origin");
        }
        OriginTable table = of(oid, origin)
                .orElseThrow(() -> new SqlException(
                        SqlState.WRONG_OBJECT_TYPE, "\"" + written + "\" is not a logged table at the origin"));
        if (table.key.isEmpty()) {
            throw SqlException.unsupported(
                            "capturing table \"" + written + "\", which has no key to tell its rows apart,")
                    .withHint("At the origin, give it a primary key that is not deferrable and a REPLICA IDENTITY other"
                            + " than NOTHING, or REPLICA IDENTITY USING INDEX.");
        }
        // In either case Debezium would stop at the table's first change, and never get past it.
        if ((table.schema + table.name).contains("\"")) {
            throw SqlException.unsupported("capturing a table with a double quote in its name");
        }
        if (table.columns.stream()
                        .map(column -> column.name.toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                < table.columns.size()) {
            throw SqlException.unsupported("capturing a table with columns whose names differ only in letter case");
        }
        return table;
    }

    static Optional<OriginTable> of(long oid, Origin origin) {
        return origin.query("""
                        SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                        WHERE c.oid = ?::oid AND relkind IN ('r', 'p') AND relpersistence = 'p'""", row -> List.of(row.getString(1), row.getString(2)), oid).stream()
                .findFirst()
                .map(name -> new OriginTable(
                        oid,
                        name.get(0),
                        name.get(1),
                        origin.query(
                                COLUMNS,
                                row -> new Column(
                                        row.getString(1),
                                        row.getString(2),
                                        ownType(row.getString(2), row.getInt(3), row.getBoolean(4)),
                                        row.getBoolean(5)),
                                oid),
                        origin.query(KEY, row -> row.getString(1), oid)));
    }

    /** The value of a {@code reg} type names something in the origin's catalog. */
    private static String ownType(String type, int oid, boolean isArray) {
        if (SqlType.fromOid(oid).isEmpty() || type.startsWith("reg")) {
            return isArray ? "text[]" : "text";
        }
        return type.replaceFirst("^interval[^\\[]*", "interval");
    }

    public Optional<Column> column(String wanted) {
        return columns.stream().filter(column -> column.name.equals(wanted)).findFirst();
    }

    /** Says why its changes can no longer be applied to what was captured, if so. */
    Optional<String> breachOf(CapturedTable captured) {
        Set<String> capturedKey = captured.columns().stream()
                .filter(CapturedTable.Column::isKey)
                .map(CapturedTable.Column::name)
                .collect(toSet());
        if (!schema.equals(captured.schema()) || !name.equals(captured.name())) {
            return Optional.of(captured.describe() + " has been renamed to " + schema + "." + name);
        }
        return capturedKey.equals(Set.copyOf(key))
                ? Optional.empty()
                : Optional.of(captured.describe() + " has got another key or replica identity");
    }

    /** Says how a captured column has changed, if one has. */
    Optional<String> driftFrom(CapturedTable captured) {
        for (CapturedTable.Column read : captured.columns()) {
            Optional<Column> now = column(read.name());
            String subject = "column \"" + read.name() + "\" of " + captured.describe();
            if (now.isEmpty()) {
                return Optional.of(subject + " no longer exists, so rows that have changed since lack it");
            }
            if (!now.get().type.equals(read.type())) {
                return Optional.of(subject + " has changed from type " + read.type() + " to " + now.get().type);
            }
        }
        return Optional.empty();
    }
}
