package io.frazil.sql.catalog;

import io.frazil.sql.syntax.QualifiedName;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** The relations that one statement can name, and the facts of its session. It does not change during binding. */
public interface Catalog {
    /** Finds a relation in its schema or, if the name has none, along the search path. Ignores the name's database. */
    Optional<Relation> relation(QualifiedName name);

    /** Hears that the statement needs a privilege on a relation that it has found, and throws if it is lacking. */
    default void require(Privilege privilege, long relation) {}

    /** The catalog in which the query of a plain view means what it meant when the view was created. */
    Catalog definingCatalog(Relation view);

    /** The indexes of a table or materialized view. */
    default List<Index> indexes(long relation) {
        return List.of();
    }

    /** The indexes that keep some columns of a table unique. */
    default List<UniqueKey> uniqueKeys(long table) {
        return List.of();
    }

    /** Whether a relation lies in an Iceberg table, and so has snapshots. */
    default boolean hasHistory(long relation) {
        return false;
    }

    ZoneId zone();

    String user();

    /** The user before any SET ROLE. */
    default String sessionUser() {
        return user();
    }

    String database();

    /** The schemas of the search path that exist, in order. */
    List<String> searchPath();

    /** What {@code version()} gives. */
    String version();
}
