package io.frazil.functions.pattern;

import static io.frazil.functions.Calls.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatternLimitsTest {
    private static final String TOO_COMPLEX = "2201B: invalid regular expression: regular expression is too complex";

    @Test
    void patternsThatDefeatBacktrackingFinish() {
        assertThat(outcome("repeat('a', 5000) ~~ concat(repeat('%a', 40), 'b')"))
                .isEqualTo("boolean: f");
        assertThat(outcome("repeat('a', 5000) ~ '^(a+)+b'")).isEqualTo("boolean: f");
    }

    @Test
    void hugePatternsAreRefused() {
        assertThat(outcome("'a' ~ '((a{255}){255}){255}'")).isEqualTo(TOO_COMPLEX);
        assertThat(outcome("'a' ~ repeat('(', 100000)")).isEqualTo(TOO_COMPLEX);
        assertThat(outcome("'a' ~ repeat('a|', 100000)")).isEqualTo(TOO_COMPLEX);
    }

    @Test
    void largestPatternsFitTheStack() {
        assertThat(outcome("'a' ~ repeat('a?', 1990)")).isEqualTo("boolean: t");
        assertThat(outcome("'a' ~ repeat('()', 1300)")).isEqualTo("boolean: t");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(a)\\1", "a(?=b)", "(?<!b)a", "\\m.", "(?b)a"})
    void whatCannotBeMatchedIsRefused(String pattern) {
        assertThat(outcome("'a' ~ '" + pattern + "'")).startsWith("0A000: ");
    }
}
