package io.frazil.kafka.cdc;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.Quotes;
import java.util.List;

/** The list at the origin of the tables whose changes it sends. */
record Publication(String name, Origin origin) {
    /** Whether it exists. Throws if it leaves out a kind of change, or is missing though {@code required}. */
    boolean exists(boolean required) {
        List<Boolean> complete = origin.query(
                "SELECT pubinsert AND pubupdate AND pubdelete AND pubtruncate FROM pg_publication WHERE pubname = ?",
                row -> row.getBoolean(1),
                name);
        if (complete.contains(false)) {
            throw Origin.unfit(
                    "publication \"" + name + "\" does not publish all of insert, update, delete and truncate");
        }
        if (complete.isEmpty() && required) {
            throw new SqlException(
                    SqlState.UNDEFINED_OBJECT, "publication \"" + name + "\" does not exist at the origin");
        }
        return !complete.isEmpty();
    }

    void create() {
        origin.execute("CREATE PUBLICATION " + Quotes.identifier(name) + " WITH (publish_via_partition_root = true)");
    }

    void drop() {
        origin.execute("DROP PUBLICATION IF EXISTS " + Quotes.identifier(name));
    }

    /** Whether it has a table. Throws if it has only some of the rows or columns that are captured. */
    boolean has(CapturedTable table) {
        // Version 14 has neither of the two columns.
        List<Boolean> whole = origin.query(
                """
                SELECT to_jsonb(p) ->> 'rowfilter' IS NULL
                       AND coalesce(to_jsonb(p) -> 'attnames' @> to_jsonb(ARRAY(
                           SELECT attname FROM pg_attribute WHERE attrelid = ?::oid AND attname = ANY (?))), true)
                FROM pg_publication_tables p WHERE pubname = ? AND schemaname = ? AND tablename = ?""",
                row -> row.getBoolean(1),
                table.oid(),
                table.columns().stream().map(CapturedTable.Column::name).toArray(String[]::new),
                name,
                table.schema(),
                table.name());
        if (whole.contains(false)) {
            throw Origin.unfit("publication \"" + name + "\" has only some rows or columns of " + table.describe());
        }
        return !whole.isEmpty();
    }

    SqlException lacks(CapturedTable table) {
        return Origin.unfit(table.describe() + " is not in publication \"" + name + "\"");
    }

    void add(CapturedTable table) {
        origin.execute("ALTER PUBLICATION " + Quotes.identifier(name) + " ADD TABLE ONLY " + table.quotedName());
    }

    /** Takes a table out, if it is there under any name. It does not wait for whoever has locked the table. */
    void remove(long oid) {
        List<String> quotedNames = origin.query("""
                SELECT prrelid::regclass::text FROM pg_publication_rel r JOIN pg_publication p ON p.oid = r.prpubid
                WHERE pubname = ? AND prrelid = ?::oid""", row -> row.getString(1), name, oid);
        for (String table : quotedNames) {
            origin.execute("SET LOCAL lock_timeout = '1s'; ALTER PUBLICATION " + Quotes.identifier(name)
                    + " DROP TABLE ONLY " + table);
        }
    }
}
