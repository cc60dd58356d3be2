package io.frazil.engine.session;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.LiveCursor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The savepoints of a transaction, oldest first. A name may be used again, and then means the newest. */
final class Savepoints {
    /**
     * What ROLLBACK TO goes back to.
     *
     * @param opened the results that have been opened since, and are still open
     */
    record Savepoint(
            String name,
            Transaction.Mark transaction,
            SessionSettings.Mark settings,
            long cursors,
            Set<Guarded> opened) {}

    private final List<Savepoint> stack = new ArrayList<>();

    boolean isEmpty() {
        return stack.isEmpty();
    }

    void add(String name, Transaction.Mark transaction, SessionSettings.Mark settings, long cursors) {
        stack.add(new Savepoint(name, transaction, settings, cursors, new HashSet<>()));
    }

    /** Forgets a savepoint and those after it. */
    void release(String name) {
        forgetFrom(indexOf(name));
    }

    /** Forgets the savepoints after the named one, or without a name the newest, and ends the results opened since. */
    Savepoint rollBackTo(@Nullable String name) {
        int index = name == null ? stack.size() - 1 : indexOf(name);
        forgetFrom(index + 1);
        Savepoint savepoint = stack.get(index);
        savepoint.opened.forEach(result -> result.ended = true);
        return savepoint;
    }

    void clear() {
        stack.clear();
    }

    /** Makes a result end with a rollback to any savepoint that exists now, since it may read what that undoes. */
    BatchCursor guard(BatchCursor rows) {
        return stack.isEmpty() || rows instanceof LiveCursor
                ? rows
                : new Guarded(rows, stack.get(stack.size() - 1).opened);
    }

    private void forgetFrom(int index) {
        List<Savepoint> forgotten = stack.subList(index, stack.size());
        if (index > 0) {
            Set<Guarded> heir = stack.get(index - 1).opened;
            forgotten.forEach(savepoint -> savepoint.opened.forEach(result -> result.moveTo(heir)));
        }
        forgotten.clear();
    }

    private int indexOf(String name) {
        for (int index = stack.size() - 1; index >= 0; index--) {
            if (stack.get(index).name.equals(name)) {
                return index;
            }
        }
        throw new SqlException(SqlState.INVALID_SAVEPOINT_SPECIFICATION, "savepoint \"" + name + "\" does not exist");
    }

    static final class Guarded implements BatchCursor {
        private final BatchCursor rows;
        private Set<Guarded> owner;
        private boolean ended;

        private Guarded(BatchCursor rows, Set<Guarded> owner) {
            this.rows = rows;
            this.owner = owner;
            owner.add(this);
        }

        private void moveTo(Set<Guarded> heir) {
            owner = heir;
            heir.add(this);
        }

        @Override
        public @Nullable Batch next() {
            if (ended) {
                throw new SqlException(SqlState.INVALID_CURSOR_NAME, "the portal ended with a rollback to a savepoint");
            }
            return rows.next();
        }

        @Override
        public void close() {
            owner.remove(this);
            rows.close();
        }
    }
}
