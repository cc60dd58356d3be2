package io.frazil.functions.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.functions.Effort;
import io.frazil.functions.QueryFacts;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RegexTest {
    /** Java reads these as PostgreSQL does. */
    private static final List<String> PARTS = List.of(
            "a",
            "b",
            "é",
            "ab",
            ".",
            "a?",
            "b*",
            "é{1,2}",
            "[^b]+",
            "(a|^)",
            "(bé|.)",
            "(ab)",
            "(a.)+?",
            "(a|ab)*",
            "$",
            "(?=a)",
            "(?!b.)",
            "(?<=é)",
            "(?<!a|bb)",
            "(?:a|b )");

    private static final List<String> CHARACTERS = List.of("a", "a", "b", "é", " ");
    private static final List<String> SYNTAX =
            List.of("a ( ) (? (?< [ ] [: :] [. { } 1 , - ^ $ * ? | \\ = ! : i # é \\Q \\E \\x \\1".split(" "));

    @Property(tries = 300, seed = "1")
    void theMatchIsTheLongestOrShortestOfThoseThatStartFirst(@ForAll long seed) {
        Random random = new Random(seed);
        boolean shortest = random.nextBoolean();
        boolean refers = random.nextInt(4) == 0;
        String pattern = (shortest ? "(?:){0,1}?" : "(?:){0,1}")
                + (refers ? "(.b?)" : "")
                + someOf(PARTS, 1 + random.nextInt(5), random)
                + (refers ? "\\1" : "");
        Regex regex = Regex.compile(pattern, RegexOptions.DEFAULT);
        for (int attempt = 0; attempt < 10; attempt++) {
            String text = someOf(CHARACTERS, random.nextInt(25), random);
            List<Integer> expected = tryEverySpan(pattern, text, shortest);
            regex.reset(Bytes.ofUtf8(text), allowing(Effort.LEAST_STEPS));

            assertThat(regex.occurs()).as("%s in %s", pattern, text).isEqualTo(!expected.isEmpty());
            assertThat(regex.find(0) ? List.of(regex.startOf(0), regex.endOf(0)) : List.<Integer>of())
                    .as("%s in %s", pattern, text)
                    .isEqualTo(expected);
        }
    }

    @Property(tries = 1000, seed = "1")
    void anyTextIsAPatternOrIsRefused(@ForAll long seed, @ForAll boolean re2) {
        Random random = new Random(seed);
        String pattern = someOf(SYNTAX, random.nextInt(7), random);
        try {
            Regex regex = Regex.compile(pattern, re2 ? RegexOptions.RE2 : RegexOptions.EXPANDED);
            regex.reset(Bytes.ofUtf8("a1,é-"), allowing(Effort.LEAST_STEPS));
            assertThat(regex.find(0)).as(pattern).isEqualTo(regex.occurs());
        } catch (SqlException e) {
            assertThat(e.state().code()).as(pattern).isEqualTo("2201B");
        }
    }

    @Test
    void aRowTakesTheSameStepsWhateverCameBefore() {
        String pattern = "(\\w+?)@(?!x)(.*)\\.(\\w+)";
        Bytes text = Bytes.ofUtf8("to: éva@mail.example.org.");
        Regex used = Regex.compile(pattern, RegexOptions.DEFAULT);
        long steps = 0;
        for (long bit = 1 << 16; bit > 0; bit >>= 1) {
            steps += finishes(used, text, steps + bit - 1) ? 0 : bit;
        }

        assertThat(finishes(Regex.compile(pattern, RegexOptions.DEFAULT), text, steps))
                .isTrue();
        assertThat(finishes(Regex.compile(pattern, RegexOptions.DEFAULT), text, steps - 1))
                .isFalse();
    }

    @Test
    void aSearchGoesOnWhenItsStatesOutgrowTheirMemory() {
        String text = someOf(List.of("a", "b"), 30_000, new Random(1));
        Regex regex = Regex.compile("([ab]*)a[ab]{16}", RegexOptions.DEFAULT);

        assertThat(regex.reset(Bytes.ofUtf8(text), allowing(Effort.LEAST_STEPS)).find(0))
                .isTrue();
        assertThat(regex.endOf(1)).isEqualTo(text.lastIndexOf('a', text.length() - 17));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ; ", textBlock = """
            \\bcat\\b ; a cat ; cats
            a\\Bb\\z ; ab ; abc
            ^\\pL\\p{Lu}\\PL\\p{^Greek}[\\p{Nd}x]$ ; aÉ.b1 ; aÉ.β1
            ^\\Qa.*\\E+$ ; a.** ; ab
            ^\\x41b\\x{e9}\\101$ ; AbéA ; Ab
            ^(?P<one>a)(?<two>b)$ ; ab ; a
            ^a(?i)b(?-i:c)d$ ; aBcD ; aBCD
            ^((?i)a)b$ ; Ab ; AB
            ^[[:^alpha:]][\\d-x][a-c-e]$ ; 1-- ; a--
            ^[a[:]+$ ; [:a ; b
            ^*a{1$ ; ba{1 ; a
            ^a{1,1000}$ ; aaa ; b
            """)
    void re2SpellingsAreRead(String pattern, String matching, String other) {
        Regex regex = Regex.compile(pattern, RegexOptions.RE2);
        Effort effort = allowing(Effort.LEAST_STEPS);

        assertThat(regex.reset(Bytes.ofUtf8(matching), effort).occurs()).isTrue();
        assertThat(regex.reset(Bytes.ofUtf8(other), effort).occurs()).isFalse();
    }

    @Test
    void anUnknownPropertyIsRefused() {
        assertThatThrownBy(() -> Regex.compile("\\p{Elvish}", RegexOptions.RE2))
                .hasMessageContaining("invalid character class");
    }

    private static boolean finishes(Regex regex, Bytes text, long steps) {
        try {
            return regex.reset(text, allowing(steps)).find(0) && regex.startOf(3) > 0;
        } catch (SqlException e) {
            return false;
        }
    }

    private static Effort allowing(long steps) {
        Effort effort = new Effort(QueryFacts.NONE).start(0);
        effort.spend(Effort.LEAST_STEPS - steps);
        return effort;
    }

    private static List<Integer> tryEverySpan(String pattern, String text, boolean shortest) {
        Matcher matcher = Pattern.compile(pattern)
                .matcher(text)
                .useTransparentBounds(true)
                .useAnchoringBounds(false);
        for (int start = 0; start <= text.length(); start++) {
            for (int step = 0; step <= text.length() - start; step++) {
                int end = shortest ? start + step : text.length() - step;
                if (matcher.region(start, end).matches()) {
                    return List.of(bytesBefore(text, start), bytesBefore(text, end));
                }
            }
        }
        return List.of();
    }

    private static int bytesBefore(String text, int index) {
        return text.substring(0, index).getBytes(UTF_8).length;
    }

    private static String someOf(List<String> choices, int count, Random random) {
        return random.ints(count, 0, choices.size()).mapToObj(choices::get).collect(Collectors.joining());
    }
}
