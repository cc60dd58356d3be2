package io.frazil.sql.parser;

import io.frazil.core.error.SqlException;
import io.frazil.core.option.Concealment;
import io.frazil.core.option.OptionKeys;
import io.frazil.sql.grammar.SqlGrammar;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;

/** Keeps secrets out of a statement's text and out of its syntax errors, so that no later stage can show them. */
public final class SecretText {
    private static final String NEAR = " at or near \"";
    private static final Pattern DEFINITION = Pattern.compile("(?i)\\b(?:CREATE|ALTER)\\b");
    private static final Pattern OWN_STATEMENT =
            Pattern.compile("(?i)\\b(?:CREATE|ALTER)\\s++(?:OR\\s++REPLACE\\s++)?SECRET\\b"
                    + "|\\b(?:CREATE|ALTER)\\s++(?:USER|ROLE|GROUP)\\b[^;]{0,1024}?(?:\\bPASS|')");
    private static final Pattern KEY = Pattern.compile("(?<![\\w.-])([\\w.-]++)['\"]?\\s*+[=:'\"$]");

    private SecretText() {}

    /** The names of the secrets that a stored definition uses. */
    public static List<String> namedSecrets(String statement) {
        if (!statement.toLowerCase(Locale.ROOT).contains("secret")) {
            return List.of();
        }
        return StoredText.find(SqlGrammar.OptionValueContext.class, StoredText.parse(statement, SqlGrammar::statement))
                .stream()
                .filter(value -> value.SECRET() != null)
                .map(value -> value.name().getText())
                .toList();
    }

    /** The text of a statement, with a masked string in place of each secret. */
    static String masked(String sql, int start, int end, SqlGrammar.StatementContext statement) {
        if (statement.manipulation() != null) {
            return sql.substring(start, end);
        }
        StringBuilder text = new StringBuilder();
        int copied = start;
        for (ParserRuleContext value : secretValues(statement)) {
            String shown = isWhollySecret(value) ? Concealment.MASK : Concealment.inUrls(value.getText());
            text.append(sql, copied, value.getStart().getStartIndex())
                    .append('\'')
                    .append(shown.replace("'", "''"))
                    .append('\'');
            copied = value.getStop().getStopIndex() + 1;
        }
        return text.append(sql, copied, end).toString();
    }

    private static List<ParserRuleContext> secretValues(SqlGrammar.StatementContext statement) {
        List<ParserRuleContext> values = new ArrayList<>(StoredText.find(ParserRuleContext.class, statement));
        values.removeIf(part -> part instanceof SqlGrammar.OptionValueContext value
                ? value.SECRET() != null || !(isWhollySecret(value) || Concealment.hasUrlPassword(value.getText()))
                : !(part instanceof SqlGrammar.HiddenContext));
        return values;
    }

    private static boolean isWhollySecret(ParserRuleContext value) {
        return !(value.getParent() instanceof SqlGrammar.OptionContext option)
                || OptionKeys.isCredential(option.getChild(0).getText().toLowerCase(Locale.ROOT));
    }

    /**
     * The error to give for a text that could not be parsed. If the text may hold a secret, the error neither quotes a
     * word of it nor points into it, which would make the client print the line.
     */
    static SqlException discreet(SqlException error, String sql) {
        if (!mayHoldSecret(sql)) {
            return error;
        }
        String message = error.getMessage();
        int near = message.indexOf(NEAR);
        boolean quotesWords =
                near >= 0 && !message.substring(near + NEAR.length()).matches("[(),;=]\"");
        return new SqlException(error.state(), quotesWords ? message.substring(0, near) : message)
                .withDetail(
                        error.position() == 0
                                ? error.detail()
                                : "The mistake is at character " + error.position()
                                        + ". The statement is not quoted, because it may hold a secret.")
                .withHint(error.hint());
    }

    private static boolean mayHoldSecret(String sql) {
        if (!DEFINITION.matcher(sql).find()) {
            return false;
        }
        for (Matcher key = KEY.matcher(sql); key.find(); ) {
            if (OptionKeys.isCredential(key.group(1).toLowerCase(Locale.ROOT))) {
                return true;
            }
        }
        return OWN_STATEMENT.matcher(sql).find() || Concealment.hasUrlPassword(sql);
    }
}
