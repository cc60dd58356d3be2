package io.frazil.server.console;

import io.frazil.core.session.SessionFactory;
import io.frazil.server.http.Route;
import java.util.Map;

/** What the HTTP port serves of the console. */
public final class Console {
    private Console() {}

    /** The routes by their paths. */
    public static Map<String, Route> routes(SessionFactory factory) {
        ConsoleSessions sessions = new ConsoleSessions(factory);
        SqlRoute sql = new SqlRoute(sessions);
        return Map.of(
                "/", new Assets(),
                "/console", new Assets(),
                "/api/sql", sql,
                "/api/cancel", sql::cancel,
                "/api/watch", new WatchRoute(sessions));
    }
}
