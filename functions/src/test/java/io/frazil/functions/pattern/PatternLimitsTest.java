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
    void lettersWhoseCaseCannotBeFoldedAreRefused() {
        assertThat(outcome("'a' ~* '\\u1c80'")).startsWith("0A000");
        assertThat(outcome("'a' ~* '[\\u0100-\\uffff]'")).startsWith("0A000");
        assertThat(outcome("jsonb_path_exists('1', '$ like_regex \"(?i)[Ā-日]\"')"))
                .startsWith("0A000");
        assertThat(outcome("'日' ~ '[\\u0100-\\uffff]'")).isEqualTo("boolean: t");
        assertThat(outcome("'日' ~* '[\\u0001-\\U0010ffff]'")).isEqualTo("boolean: t");
        assertThat(outcome("'Ж-日' ~* '[а-я\\s]-[一-龥]'")).isEqualTo("boolean: t");
        assertThat(outcome("'A b' ~* '\\w\\W[[:lower:]]'")).isEqualTo("boolean: t");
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
