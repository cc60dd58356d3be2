package io.frazil.server.console;

import static java.net.HttpURLConnection.HTTP_NO_CONTENT;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.frazil.core.session.ParsedStatement;
import io.frazil.server.http.Request;
import io.frazil.server.http.Route;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs a script in a session of its own. As in PostgreSQL's simple query, the statements form one implicit transaction and
 * stop at the first error.
 */
final class SqlRoute implements Route {
    private static final int MOST_ROWS = 1000;

    private final ConsoleSessions sessions;
    private final Map<Run, EventStream> running = new ConcurrentHashMap<>();

    record Script(String sql, @Nullable String timeZone) {
        Script {
            requireNonNull(sql);
        }
    }

    record Cancellation(String run) {
        Cancellation {
            requireNonNull(run);
        }
    }

    private record Run(long role, String name) {}

    SqlRoute(ConsoleSessions sessions) {
        this.sessions = sessions;
    }

    @Override
    public void answer(Request request) throws IOException {
        Script script = Json.read(request, Script.class, "{\"sql\": \"SELECT 1\"}");
        Run run = new Run(request.user().role(), UUID.randomUUID().toString());
        try (EventStream events = new EventStream()) {
            running.put(run, events);
            events.send(new Event.Started(run.name()));
            ConsoleSession session = sessions.open(request.user(), script.timeZone(), false, events);
            events.start(session, () -> runScript(script.sql(), session, events));
            events.answer(request);
        } finally {
            running.remove(run);
        }
    }

    /** Cancels a run of the same user's, whose own answer then tells how far it came. */
    void cancel(Request request) throws IOException {
        Cancellation cancellation = Json.read(request, Cancellation.class, "{\"run\": \"NAME\"}");
        EventStream events = running.get(new Run(request.user().role(), cancellation.run()));
        if (events != null) {
            events.stop();
        }
        request.respond(HTTP_NO_CONTENT);
    }

    private static void runScript(String sql, ConsoleSession session, EventStream events) {
        try {
            List<ParsedStatement> statements = session.parse(sql);
            for (int i = 0; i < statements.size(); i++) {
                runStatement(statements.get(i), i == statements.size() - 1, session, events);
            }
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            events.send(Event.Failure.of(session.fail(e)));
        }
    }

    private static void runStatement(
            ParsedStatement statement, boolean last, ConsoleSession session, EventStream events) {
        long started = System.nanoTime();
        Outcome outcome = session.execute(statement, last);
        try (outcome) {
            if (outcome.hasRows()) {
                events.send(new Event.Columns(outcome.columns()));
            }
            while (!outcome.hasEnded()) {
                events.send(new Event.Rows(outcome.read(MOST_ROWS)));
            }
        }
        boolean leftOpen = last && !session.commit();
        events.send(new Event.Done(
                outcome.tag(), outcome.isTruncated(), NANOSECONDS.toMillis(System.nanoTime() - started)));
        if (leftOpen) {
            events.send(new Event.Notice(
                    "WARNING",
                    "the transaction was rolled back, because each run is a session of its own:"
                            + " run BEGIN and COMMIT together"));
        }
    }
}
