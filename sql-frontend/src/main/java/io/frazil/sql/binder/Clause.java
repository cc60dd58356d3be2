package io.frazil.sql.binder;

import com.google.common.collect.ImmutableSet;
import io.frazil.core.error.SqlState;
import java.util.Set;

/** The places where an expression can stand, and what each allows. */
enum Clause {
    SELECT("SELECT", Feature.AGGREGATE, Feature.WINDOW, Feature.SET),
    ORDER_BY("ORDER BY", Feature.AGGREGATE, Feature.WINDOW, Feature.SET),
    DISTINCT_ON("DISTINCT ON", Feature.AGGREGATE, Feature.WINDOW, Feature.SET),
    HAVING("HAVING", Feature.AGGREGATE),
    GROUP_BY("GROUP BY", Feature.SET),
    WINDOW("window definitions", Feature.AGGREGATE),
    ROWS("window ROWS"),
    RANGE("window RANGE"),
    WHERE("WHERE"),
    FILTER("FILTER"),
    JOIN("JOIN conditions"),
    FROM("FROM clause of their own query level"),
    FROM_FUNCTION("functions in FROM", Feature.SET),
    TIME_WINDOW("TUMBLE, HOP or SESSION"),
    LIMIT("LIMIT"),
    OFFSET("OFFSET"),
    VALUES("VALUES"),
    SINGLE_ROW("VALUES", Feature.SET),
    UPDATE("UPDATE"),
    RETURNING("RETURNING"),
    COPY("COPY FROM WHERE condition"),
    CHECK("check constraint"),
    DEFAULT("DEFAULT expression"),
    GENERATED("column generation expression"),
    WATERMARK("WATERMARK expression"),
    AS_OF("AS OF expression"),
    SAMPLE("TABLESAMPLE"),
    EXECUTE("EXECUTE parameter");

    /** A kind of call that only some clauses allow. */
    enum Feature {
        AGGREGATE("aggregate functions", SqlState.GROUPING_ERROR),
        WINDOW("window functions", SqlState.WINDOWING_ERROR),
        SET("set-returning functions", SqlState.FEATURE_NOT_SUPPORTED);

        private final String noun;
        private final SqlState state;

        Feature(String noun, SqlState state) {
            this.noun = noun;
            this.state = state;
        }
    }

    private final String noun;
    private final ImmutableSet<Feature> features;

    Clause(String noun, Feature... allowed) {

        this.noun = noun;
        this.features = ImmutableSet.copyOf(allowed);
    }

    /** The clause as messages name it. */
    String noun() {
        return noun;
    }

    boolean allows(Feature feature) {
        return features.contains(feature);
    }

    void require(Feature feature, int position) {
        if (!allows(feature)) {
            throw Errors.at(
                    position, feature.state, feature.noun + " are not allowed in " + noun + (standsAlone() ? "s" : ""));
        }
    }

    /** Whether the expression belongs to no query, and so can hold no subquery. */
    boolean standsAlone() {
        return Set.of(COPY, CHECK, DEFAULT, GENERATED, WATERMARK, AS_OF, EXECUTE)
                .contains(this);
    }

    /** Whether an expression here may be meant as a repetition of one in the select list. */
    boolean repeatsSelectList() {
        return this == GROUP_BY || this == HAVING || this == ORDER_BY || this == DISTINCT_ON;
    }
}
