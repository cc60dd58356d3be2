package io.frazil.engine.authority;

import io.frazil.core.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The privileges that one plan needs. Once planning is over, it is thread-safe. */
public final class Needs {
    private final List<Consumer<Authority>> checks = new ArrayList<>();

    private final List<Predicate<Authority>> facts = new ArrayList<>();

    /** The last that was found to meet them, which spares checking again until the next DDL. */
    private volatile @Nullable Authority met;

    /** Makes a check, which throws if it fails, and keeps it. */
    public void add(Consumer<Authority> check, Authority authority) {
        check.accept(authority);
        checks.add(check);
    }

    /** Keeps something that was true of the role when the plan was made, and that the plan depends on. */
    public void addFact(Predicate<Authority> fact) {
        facts.add(fact);
    }

    public boolean areMetBy(Authority authority) {
        if (!authority.equals(met)) {
            try {
                checks.forEach(check -> check.accept(authority));
            } catch (SqlException refused) {
                return false;
            }
            if (!facts.stream().allMatch(fact -> fact.test(authority))) {
                return false;
            }
            met = authority;
        }
        return true;
    }
}
