package io.frazil.server.console;

import io.frazil.core.login.User;
import io.frazil.core.session.SessionFactory;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Opens the console's sessions, and limits their number. Thread-safe. */
final class ConsoleSessions {
    private static final int MOST_SESSIONS = 400;
    private static final int PROCESS_IDS = 1 << 24;

    private final SessionFactory factory;
    private final SessionQuota quota = new SessionQuota(MOST_SESSIONS);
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
        Runnable release = quota.take(user);
        try {
            return new ConsoleSession(
                    factory.open(user, settings, new PageListener(processId, events)), events, release);
        } catch (RuntimeException e) {
            release.run();
            throw e;
        }
    }
}
