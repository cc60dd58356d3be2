package io.frazil.executor.expression;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** What the evaluators of one open expression, or list of expressions, have in common. */
final class Scope {
    private final Environment environment;
    private final Map<Piece, Evaluator> shared = new HashMap<>();
    private long pass;

    Scope(Environment environment) {
        this.environment = environment;
    }

    Environment environment() {
        return environment;
    }

    /** Says that a row number may from now on mean another row. */
    void beginPass() {
        pass++;
    }

    long pass() {
        return pass;
    }

    /** The one evaluator for a piece that is used in several places. */
    Evaluator share(Piece piece, Supplier<Evaluator> first) {
        Evaluator evaluator = shared.get(piece);
        if (evaluator == null) {
            evaluator = first.get();
            shared.put(piece, evaluator);
        }
        return evaluator;
    }
}
