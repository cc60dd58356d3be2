package io.frazil.executor.expression;

import java.util.List;

/** A compiled part of an expression. Immutable. */
@FunctionalInterface
interface Piece {
    Evaluator open(Scope scope);

    static Evaluator[] openAll(List<Piece> pieces, Scope scope) {
        Evaluator[] opened = new Evaluator[pieces.size()];
        for (int i = 0; i < opened.length; i++) {
            opened[i] = pieces.get(i).open(scope);
        }
        return opened;
    }
}
