package io.frazil.sql.parser;

import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells the statements that the grammar leaves out from mistakes, by their leading words. */
final class UnsupportedStatements {
    private static final int LEADING_WORDS = 24;

    private static final Pattern COMMANDS =
            Pattern.compile("(?:(?:CREATE(?: OR REPLACE)?(?: TEMP| TEMPORARY)?|ALTER|DROP) "
                    + "(?:AGGREGATE|CAST|COLLATION|CONSTRAINT TRIGGER|DATABASE|DEFAULT PRIVILEGES|DOMAIN|EVENT TRIGGER|EXTENSION"
                    + "|FOREIGN TABLE|FUNCTION|LANGUAGE|OPERATOR|POLICY|PROCEDURE|PUBLICATION|RECURSIVE VIEW"
                    + "|ROUTINE|RULE|SERVER|STATISTICS|SUBSCRIPTION|SYSTEM|TABLESPACE|TEXT SEARCH|TRIGGER|TYPE"
                    + "|USER MAPPING)"
                    + "|ALTER (?:GROUP|SEQUENCE)|ALTER (?:ROLE|USER)(?= \\S+ (?:SET|RESET|IN DATABASE)\\b)|CALL|CLUSTER|COMMENT ON (?!TABLE |COLUMN |VIEW |SCHEMA )\\w+"
                    + "|(?:COMMIT|ROLLBACK) PREPARED|DO"
                    + "|(?:FETCH|MOVE) (?:ABSOLUTE|BACKWARD|FIRST|LAST|PRIOR|RELATIVE)|IMPORT FOREIGN SCHEMA|LISTEN|LOAD"
                    + "|LOCK|MERGE|NOTIFY|PREPARE TRANSACTION|REINDEX"
                    + "|SECURITY LABEL|SET CONSTRAINTS|SET TRANSACTION SNAPSHOT)\\b");

    /** Clauses of the statements that the grammar has. */
    private static final Pattern CLAUSES = Pattern.compile("ALTER .*?\\b(NOT VALID|DEFERRABLE"
            + "|(?:RENAME|VALIDATE) CONSTRAINT|SET SCHEMA|USING"
            + "|REPLICA IDENTITY|ENABLE|DISABLE|ATTACH PARTITION|DETACH PARTITION)\\b"
            + "|CREATE .*?\\b(PARTITION BY (?:RANGE|LIST|HASH)|PARTITION OF|INHERITS|CHECK OPTION)\\b"
            + "|(?:GRANT|REVOKE) .*?\\b(ON (?:ALL )?(?:SEQUENCE|FUNCTION|PROCEDURE|ROUTINE|TYPE|DOMAIN|LANGUAGE)S?|GRANTED BY)\\b"
            + "|INSERT .*?\\b(OVERRIDING (?:SYSTEM|USER) VALUE)\\b");

    private UnsupportedStatements() {}

    static Optional<Statement.Unsupported> recognize(List<Lexeme> tokens) {
        String words = tokens.stream()
                .filter(token -> token.getType() >= SqlGrammar.IDENTIFIER)
                .map(token -> token.getText().toUpperCase(Locale.ROOT))
                .limit(LEADING_WORDS)
                .collect(Collectors.joining(" "));
        Matcher command = COMMANDS.matcher(words);
        if (command.lookingAt()) {
            return Optional.of(new Statement.Unsupported(command.group()));
        }
        Matcher clause = CLAUSES.matcher(words);
        if (clause.lookingAt()) {
            for (int group = 1; group <= clause.groupCount(); group++) {
                if (clause.group(group) != null) {
                    return Optional.of(new Statement.Unsupported(
                            words.substring(0, words.indexOf(' ')) + " with " + clause.group(group)));
                }
            }
        }
        return Optional.empty();
    }
}
