package io.frazil.sql.parser;

import io.frazil.sql.grammar.SqlGrammar;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.antlr.v4.runtime.misc.IntervalSet;

/** The keywords of the grammar, in PostgreSQL's four classes. */
public final class Keywords {
    /**
     * A keyword, with the letter and the name of its class.
     *
     * @param bareLabel whether it can name a column without AS
     */
    public record Keyword(String word, String code, String description, boolean bareLabel) {}

    private Keywords() {}

    public static List<Keyword> all() {
        return Stream.of(
                        of(SqlGrammar.RULE_unreservedKeyword, "U", "unreserved"),
                        of(SqlGrammar.RULE_columnKeyword, "C", "unreserved (cannot be function or type name)"),
                        of(SqlGrammar.RULE_functionKeyword, "T", "reserved (can be function or type name)"),
                        of(SqlGrammar.RULE_reservedKeyword, "R", "reserved"))
                .flatMap(keywords -> keywords)
                .sorted(Comparator.comparing(Keyword::word))
                .toList();
    }

    private static Stream<Keyword> of(int rule, String code, String description) {
        IntervalSet bare = tokensOf(SqlGrammar.RULE_bareLabel);
        return tokensOf(rule).toList().stream()
                .map(token -> new Keyword(
                        SqlGrammar.VOCABULARY.getSymbolicName(token).toLowerCase(Locale.ROOT),
                        code,
                        description,
                        bare.contains(token)));
    }

    private static IntervalSet tokensOf(int rule) {
        return SqlGrammar._ATN.nextTokens(SqlGrammar._ATN.ruleToStartState[rule]);
    }
}
