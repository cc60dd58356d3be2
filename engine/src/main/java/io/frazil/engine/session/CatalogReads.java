package io.frazil.engine.session;

import io.frazil.engine.authority.Needs;
import io.frazil.engine.catalog.CatalogState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The questions that planning one statement has put to the catalog, with their answers. The plan holds in any catalog
 * that answers the same. Once planning is over, it is thread-safe.
 */
public final class CatalogReads {
    private record Answered(Function<CatalogState, ?> question, Object answer) {}

    private final List<Answered> answered = new ArrayList<>();
    private final Needs needs = new Needs();

    /** The last catalog that was found to agree, which spares asking again until the next DDL. */
    private volatile CatalogState agreeing;

    CatalogReads(CatalogState state) {
        agreeing = state;
    }

    /** The privileges that the statement needs. */
    public Needs needs() {
        return needs;
    }

    <T> T ask(Function<CatalogState, T> question) {
        T answer = question.apply(agreeing);
        answered.add(new Answered(question, answer));
        return answer;
    }

    public boolean holdIn(CatalogState catalog) {
        if (catalog.equals(agreeing)) {
            return true;
        }
        for (Answered each : answered) {
            if (!each.answer.equals(each.question.apply(catalog))) {
                return false;
            }
        }
        agreeing = catalog;
        return true;
    }
}
