package io.frazil.functions.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import io.frazil.core.bytes.Bytes;
import io.frazil.functions.QueryFacts;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class LandmarkTest {
    private static final List<String> PARTS = List.of(
            "a", "b", "é", "ab", ".", "a?", "b*", "é{1,2}", "[ab]", "(a|^)", "(bé|.)", "(ab)", "(a.)+?", "\\y", "$",
            "|");
    private static final List<String> CHARACTERS = List.of("a", "b", "é", " ");

    @Property(tries = 500, seed = "1")
    void skippingToTheLandmarkFindsTheMatchThatAFullSearchDoes(@ForAll long seed) {
        Random random = new Random(seed);
        String pattern = someOf(PARTS, 1 + random.nextInt(5), random);
        Matcher full = RegexTranslator.compile(pattern, 0).pattern().matcher("");
        RegexSearch search = new RegexSearch(QueryFacts.NONE);
        for (int attempt = 0; attempt < 20; attempt++) {
            Bytes text = Bytes.ofUtf8(someOf(CHARACTERS, random.nextInt(25), random));
            search.start(text, Bytes.ofUtf8(pattern), 0);

            assertThat(search.find() ? List.of(search.startOf(0), search.endOf(0)) : List.<Integer>of())
                    .as("%s in %s", pattern, text)
                    .isEqualTo(full.reset(text.toArray()).find() ? List.of(full.start(), full.end()) : List.of());
        }
    }

    private static String someOf(List<String> choices, int count, Random random) {
        return random.ints(count, 0, choices.size()).mapToObj(choices::get).collect(Collectors.joining());
    }
}
