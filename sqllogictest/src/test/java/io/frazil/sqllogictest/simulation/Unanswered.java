package io.frazil.sqllogictest.simulation;

/** A request failed, or the engine crashed before the client had its answer. It may have taken effect. */
final class Unanswered extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unanswered(String request, Throwable cause) {
        super(request + ": " + (cause == null ? "crashed" : cause), cause);
    }
}
