package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The statements that a client has named, by Parse or by PREPARE. */
final class Statements {
    private final Map<String, Statement> byName = new HashMap<>();
    private final Allowance allowance = new Allowance("prepared statements", 10_000);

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
        if (byName.containsKey(name)) {
            throw new SqlException(
                    SqlState.DUPLICATE_PREPARED_STATEMENT, "prepared statement \"" + name + "\" already exists");
        }
        allowance.take(name, statement.length());
        byName.put(name, statement);
    }

    /** Returns whether there was one of that name. */
    boolean remove(String name) {
        Statement removed = byName.remove(name);
        if (removed != null) {
            allowance.giveBack(name, removed.length());
        }
        return removed != null;
    }

    void removeNamed() {
        List.copyOf(byName.keySet()).stream().filter(name -> !name.isEmpty()).forEach(this::remove);
    }
}
