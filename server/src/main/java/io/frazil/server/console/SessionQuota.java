package io.frazil.server.console;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.User;
import java.util.HashMap;
import java.util.Map;

/**
 * Shares a number of sessions among users. Each gets another only while more are free than it holds, and so at most half
 * of what the others leave. Thread-safe.
 */
final class SessionQuota {
    private final Map<Long, Integer> heldByRole = new HashMap<>();
    private int free;

    SessionQuota(int sessions) {
        free = sessions;
    }

    /** Takes a session, or throws. The result gives it back, and is run once. */
    synchronized Runnable take(User user) {
        int held = heldByRole.getOrDefault(user.role(), 0);
        if (held >= free) {
            throw new SqlException(
                    SqlState.TOO_MANY_CONNECTIONS,
                    free == 0
                            ? "sorry, too many console sessions already"
                            : "too many console sessions for role \"" + user.name() + "\"");
        }
        heldByRole.put(user.role(), held + 1);
        free--;
        return () -> giveBack(user.role());
    }

    private synchronized void giveBack(long role) {
        heldByRole.computeIfPresent(role, (same, held) -> held == 1 ? null : held - 1);
        free++;
    }
}
