package io.frazil.server.console;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.User;
import io.frazil.core.session.SessionFactory;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Opens the console's sessions, and limits their number. Thread-safe. */
final class ConsoleSessions {
    private static final int MOST_SESSIONS = 200;
    private static final int PROCESS_IDS = 1 << 24;

    private final SessionFactory factory;
    private final Semaphore room = new Semaphore(MOST_SESSIONS);
    private final AtomicInteger opened = new AtomicInteger();

    ConsoleSessions(SessionFactory factory) {
        this.factory = factory;
    }

    /** {@code timeZone} is the browser's, which may be newer than any that the JDK knows. It is then the default. */
    ConsoleSession open(User user, @Nullable String timeZone, boolean readOnly, EventStream events) {
        Map<String, String> settings = new HashMap<>(Map.of("application_name", "console"));
        if (timeZone != null && ZoneId.getAvailableZoneIds().contains(timeZone)) {
            settings.put("TimeZone", timeZone);
        }
        if (readOnly) {
            settings.put("default_transaction_read_only", "on");
        }
        // The PostgreSQL port counts its own from the other end.
        int processId = Integer.MAX_VALUE - Math.floorMod(opened.getAndIncrement(), PROCESS_IDS);
        if (!room.tryAcquire()) {
            throw new SqlException(SqlState.TOO_MANY_CONNECTIONS, "sorry, too many console sessions already");
        }
        try {
            return new ConsoleSession(
                    factory.open(user, settings, new PageListener(processId, events)), events, room::release);
        } catch (RuntimeException e) {
            room.release();
            throw e;
        }
    }
}
