package io.frazil.core.option;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The present values of a server's named secrets, and every secret that it has met since it started. Thread-safe. */
public final class Vault {
    private record Value(String text, long revision) {}

    private final Map<Long, Value> values = new ConcurrentHashMap<>();
    private final Set<String> met = new HashSet<>();
    private volatile Concealment concealment = Concealment.NONE;

    /** Gives a named secret its first value, or a new one. */
    public synchronized void put(long id, String value) {
        Value old = values.get(id);
        if (old == null || !old.text.equals(value)) {
            remember(value);
            values.put(id, new Value(value, old == null ? 0 : old.revision + 1));
        }
    }

    /** Notes a value that must be kept out of logs. */
    public synchronized void remember(String value) {
        if (met.add(value)) {
            concealment = concealment.with(value);
        }
    }

    /** Masks all that it has met. It is not for text that users choose, who could test guesses with it. */
    public Concealment concealment() {
        return concealment;
    }

    String value(long id) {
        Value value = values.get(id);
        if (value == null) {
            throw new SqlException(SqlState.UNDEFINED_OBJECT, "a secret that this connector uses has been dropped");
        }
        return value.text;
    }

    long revision(long id) {
        Value value = values.get(id);
        return value == null ? 0 : value.revision;
    }
}
