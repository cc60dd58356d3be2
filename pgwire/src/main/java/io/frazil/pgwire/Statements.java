package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.HashMap;
import java.util.Map;

/** The statements that a client has named, by Parse or by PREPARE. */
final class Statements {
    private final Map<String, Statement> byName = new HashMap<>();

    Statement get(String name) {
        Statement statement = byName.get(name);
        if (statement == null) {
            throw new SqlException(
                    SqlState.INVALID_SQL_STATEMENT_NAME,
                    name.isEmpty()
                            ? "unnamed prepared statement does not exist"
                            : "prepared statement \"" + name + "\" does not exist");
        }
        return statement;
    }

    void add(String name, Statement statement) {
        if (byName.putIfAbsent(name, statement) != null) {
            throw new SqlException(
                    SqlState.DUPLICATE_PREPARED_STATEMENT, "prepared statement \"" + name + "\" already exists");
        }
    }

    /** Returns whether there was one of that name. */
    boolean remove(String name) {
        return byName.remove(name) != null;
    }

    void removeNamed() {
        byName.keySet().removeIf(name -> !name.isEmpty());
    }
}
