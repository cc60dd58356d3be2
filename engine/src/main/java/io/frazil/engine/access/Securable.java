package io.frazil.engine.access;

import static io.frazil.sql.catalog.Privilege.CONNECT;
import static io.frazil.sql.catalog.Privilege.CREATE;
import static io.frazil.sql.catalog.Privilege.DELETE;
import static io.frazil.sql.catalog.Privilege.INSERT;
import static io.frazil.sql.catalog.Privilege.REFERENCES;
import static io.frazil.sql.catalog.Privilege.SELECT;
import static io.frazil.sql.catalog.Privilege.TEMPORARY;
import static io.frazil.sql.catalog.Privilege.TRIGGER;
import static io.frazil.sql.catalog.Privilege.TRUNCATE;
import static io.frazil.sql.catalog.Privilege.UPDATE;
import static io.frazil.sql.catalog.Privilege.USAGE;

import io.frazil.sql.catalog.Privilege;
import java.util.List;
import java.util.Locale;

/**
 * Something that has an owner and privileges.
 *
 * @param key the name of a schema or of a table of the embedded Iceberg catalog, and otherwise an identifier that nothing else ever has
 */
public record Securable(Kind kind, String key) {
    public static final Securable DATABASE = new Securable(Kind.DATABASE, "");

    /** The names are a file format. */
    public enum Kind {
        DATABASE,
        SCHEMA,
        RELATION,
        TOPIC,
        ICEBERG_TABLE,
        SECRET;

        public String noun() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** All that can be granted on an object of this kind. */
        public List<Privilege> privileges() {
            return switch (this) {
                case DATABASE -> List.of(CREATE, TEMPORARY, CONNECT);
                case SCHEMA -> List.of(USAGE, CREATE);
                case RELATION -> List.of(INSERT, SELECT, UPDATE, DELETE, TRUNCATE, REFERENCES, TRIGGER);
                case TOPIC -> List.of(INSERT, SELECT);
                case ICEBERG_TABLE, SECRET -> List.of(USAGE);
            };
        }
    }

    public static Securable schema(String name) {
        return new Securable(Kind.SCHEMA, name);
    }

    public static Securable relation(long id) {
        return new Securable(Kind.RELATION, Long.toString(id));
    }

    public static Securable topic(String id) {
        return new Securable(Kind.TOPIC, id);
    }

    public static Securable icebergTable(String database, String table) {
        // A name cannot hold NUL.
        return new Securable(Kind.ICEBERG_TABLE, database + '\0' + table);
    }

    public static Securable secret(long id) {
        return new Securable(Kind.SECRET, Long.toString(id));
    }

    /** The identifier of a relation or a secret. */
    public long id() {
        return Long.parseLong(key);
    }
}
