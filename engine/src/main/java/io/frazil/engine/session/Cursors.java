package io.frazil.engine.session;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A session's cursors. One lasts until its transaction ends or, if it is held and that commits, until it is closed. */
public final class Cursors {
    private static final int MAX_CURSORS = 1000;

    private enum Lifetime {
        TRANSACTION,
        HELD_IF_COMMITTED,
        HELD
    }

    private record Declared(Cursor cursor, Lifetime lifetime, long number) {}

    private final Map<String, Declared> byName = new HashMap<>();

    private long declaredCount;

    Cursors() {}

    public void declare(String name, boolean held, Supplier<Cursor> open) {
        if (byName.containsKey(name)) {
            throw new SqlException(SqlState.DUPLICATE_CURSOR, "cursor \"" + name + "\" already exists");
        }
        if (byName.size() == MAX_CURSORS) {
            throw new SqlException(
                            SqlState.PROGRAM_LIMIT_EXCEEDED, "a session can have at most " + MAX_CURSORS + " cursors")
                    .withHint("CLOSE those that are no longer needed.");
        }
        byName.put(
                name,
                new Declared(open.get(), held ? Lifetime.HELD_IF_COMMITTED : Lifetime.TRANSACTION, declaredCount++));
    }

    public Optional<Cursor> find(String name) {
        return Optional.ofNullable(byName.get(name)).map(Declared::cursor);
    }

    public Cursor get(String name) {
        return find(name)
                .orElseThrow(
                        () -> new SqlException(SqlState.INVALID_CURSOR_NAME, "cursor \"" + name + "\" does not exist"));
    }

    public void close(String name) {
        Cursor cursor = get(name);
        byName.remove(name);
        cursor.close();
    }

    public void closeAll() {
        List.copyOf(byName.keySet()).forEach(this::close);
    }

    boolean isEmpty() {
        return byName.isEmpty();
    }

    /** How many cursors have ever been declared. */
    long declaredCount() {
        return declaredCount;
    }

    /** Closes all but those among the first {@code count} that were declared. */
    void closeAfter(long count) {
        Map.copyOf(byName).forEach((name, declared) -> {
            if (declared.number >= count) {
                close(name);
            }
        });
    }

    void committed() {
        byName.replaceAll((name, declared) -> declared.lifetime == Lifetime.HELD_IF_COMMITTED
                ? new Declared(declared.cursor, Lifetime.HELD, declared.number)
                : declared);
    }

    void endTransaction() {
        if (isEmpty()) {
            return;
        }
        Map.copyOf(byName).forEach((name, declared) -> {
            if (declared.lifetime != Lifetime.HELD) {
                close(name);
            }
        });
    }
}
