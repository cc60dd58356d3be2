package io.frazil.server.console;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;

import io.frazil.server.http.Refusal;
import io.frazil.server.http.Request;
import io.frazil.server.http.Route;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a page's relations current until it goes. They share one answer, since a browser opens only six connections. */
final class WatchRoute implements Route {
    private static final int MOST_RELATIONS = 12;

    private final ConsoleSessions sessions;

    record Wanted(List<Watched> relations, @Nullable String timeZone) {
        Wanted {
            relations = List.copyOf(relations);
        }
    }

    WatchRoute(ConsoleSessions sessions) {
        this.sessions = sessions;
    }

    @Override
    public void answer(Request request) throws IOException {
        Wanted wanted =
                Json.read(request, Wanted.class, "{\"relations\": [{\"schema\": \"public\", \"name\": \"v\"}]}");
        if (wanted.relations().size() > MOST_RELATIONS) {
            throw new Refusal(HTTP_BAD_REQUEST, "at most " + MOST_RELATIONS + " relations can be watched at once");
        }
        try (EventStream events = new EventStream()) {
            for (int number = 0; number < wanted.relations().size(); number++) {
                Watched relation = wanted.relations().get(number);
                ConsoleSession session = sessions.open(request.user(), wanted.timeZone(), true, events);
                events.start(
                        session,
                        relation.tail()
                                ? new TailWatch(number, relation, session, events)
                                : new FrameWatch(number, relation, session, events));
            }
            events.answer(request);
        }
    }
}
