package io.frazil.server.http;

import java.io.IOException;

/** Answers the requests for one path and all below it. A GET must change nothing. Thread-safe. */
public interface Route {
    /** Answers, or throws {@link Refusal} or an {@code SqlException} before it has begun to. */
    void answer(Request request) throws IOException;

    /** Whether a request must log in first. Otherwise it has no {@link Request#user}. */
    default boolean needsLogin() {
        return true;
    }

    /** Tells the client of a refusal, be it the route's own or the guard's. */
    default void refuse(Request request, Refusal refusal) throws IOException {
        request.respondWithText(refusal.status(), refusal.getMessage() + "\n");
    }
}
