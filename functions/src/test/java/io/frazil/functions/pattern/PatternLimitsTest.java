package io.frazil.functions.pattern;

import static io.frazil.functions.Calls.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.bytes.Bytes;
import io.frazil.functions.Effort;
import io.frazil.functions.QueryFacts;
import io.frazil.functions.regex.Regex;
import io.frazil.functions.regex.RegexOptions;
import org.junit.jupiter.api.Test;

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
        assertThat(outcome("'a' ~ repeat('a?', 12000)")).isEqualTo("boolean: t");
        assertThat(outcome("regexp_instr('a', repeat('()', 12000), 1, 1, 0, '', 12000)"))
                .isEqualTo("integer: 1");
        assertThat(outcome("substring('aa', concat(repeat('(', 100), 'a', repeat('|b)+', 100), '\\1'))"))
                .isEqualTo("text: a");
    }

    @Test
    void searchesOfALongTextReadItAFewTimesAtMost() {
        assertThat(outcome("regexp_count(repeat('<a>', 50000), '.<.*?>')")).isEqualTo("integer: 25000");
        assertThat(outcome("regexp_count(repeat('a', 100000), '(?<=^a*)a(?=a*$)')"))
                .isEqualTo("integer: 100000");
        assertThat(outcome("substring(repeat('ab,', 50000), '^(.*?,)*$')")).isEqualTo("text: ab,");
    }

    @Test
    void backReferencesThatBacktrackForTooLongAreStopped() {
        Effort effort = new Effort(QueryFacts.NONE).start(0);
        effort.spend(Effort.LEAST_STEPS - 1_000_000);
        Regex regex = Regex.compile("^(a?)(?:a+\\1?)*(b|c)\\2$", RegexOptions.DEFAULT);

        assertThatThrownBy(regex.reset(Bytes.ofUtf8("a".repeat(5000) + "bc"), effort)::occurs)
                .hasMessageContaining("too many steps");
    }

    @Test
    void olderSyntaxesAreRefused() {
        assertThat(outcome("'a' ~ '(?b)a'")).startsWith("0A000: ");
    }
}
