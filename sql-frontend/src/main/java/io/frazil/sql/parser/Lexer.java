package io.frazil.sql.parser;

import static io.frazil.sql.parser.SourceText.isDigit;
import static io.frazil.sql.parser.SourceText.isLetter;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.Name;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.Vocabulary;

/** PostgreSQL's lexical rules. */
final class Lexer {
    private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|`?";
    /** An operator may end in a sign only if it has one of these, so that {@code a<-1} reads as SQL has it. */
    private static final String UNUSUAL_CHARACTERS = "~!@#%^&|`?";

    private static final int MAX_PARAMETER_DIGITS = 9;
    private static final Map<String, Integer> FIXED_TOKENS = fixedTokens();

    private final SourceText text;
    private final QuotedText quoted;
    private int previousType;
    private int openStructs;

    Lexer(String sql) {
        this.text = new SourceText(sql);
        this.quoted = new QuotedText(text);
    }

    /** Punctuation and keywords. The grammar numbers its keywords after all other tokens. */
    private static Map<String, Integer> fixedTokens() {
        Vocabulary vocabulary = SqlGrammar.VOCABULARY;
        Map<String, Integer> tokens = new HashMap<>();
        for (int type = 1; type <= vocabulary.getMaxTokenType(); type++) {
            String literal = vocabulary.getLiteralName(type);
            if (literal != null) {
                tokens.put(literal.substring(1, literal.length() - 1), type);
            } else if (type > SqlGrammar.IDENTIFIER) {
                tokens.put(vocabulary.getSymbolicName(type).toLowerCase(Locale.ROOT), type);
            }
        }
        return tokens;
    }

    Lexeme next() {
        skipSpaceAndComments();
        Lexeme token = read(text.index());
        previousType = token.getType();
        return token;
    }

    private Lexeme read(int start) {
        if (text.atEnd()) {
            return text.token(Token.EOF, "", start);
        }
        char first = text.peek(0);
        if (isDigit(first) || (first == '.' && isDigit(text.peek(1)))) {
            return number(start);
        }
        if (isLetter(first)) {
            return word(start);
        }
        return switch (first) {
            case '\'' -> text.token(SqlGrammar.STRING, quoted.string(start), start);
            case '"' -> text.token(SqlGrammar.QUOTED_IDENTIFIER, Name.truncated(quoted.identifier(start)), start);
            case '$' ->
                isDigit(text.peek(1)) ? parameter(start) : text.token(SqlGrammar.STRING, quoted.dollar(start), start);
            case ',' -> single(SqlGrammar.COMMA, ",", start);
            case '(' -> single(SqlGrammar.LEFT_PARENTHESIS, "(", start);
            case ')' -> single(SqlGrammar.RIGHT_PARENTHESIS, ")", start);
            case ':' -> punctuation(text.peek(1) == ':' || text.peek(1) == '=' ? 2 : 1, start);
            default -> OPERATOR_CHARACTERS.indexOf(first) >= 0 ? operator(start) : punctuation(1, start);
        };
    }

    private void skipSpaceAndComments() {
        while (true) {
            if (SourceText.isSpace(text.peek(0))) {
                text.skip(1);
            } else if (text.peek(0) == '-' && text.peek(1) == '-') {
                while (!text.atEnd() && text.peek(0) != '\n' && text.peek(0) != '\r') {
                    text.skip(1);
                }
            } else if (text.peek(0) == '/' && text.peek(1) == '*') {
                skipBlockComment();
            } else {
                return;
            }
        }
    }

    private void skipBlockComment() {
        int start = text.index();
        int depth = 0;
        do {
            if (text.atEnd()) {
                throw text.unterminated("/* comment", start);
            }
            boolean opens = text.peek(0) == '/' && text.peek(1) == '*';
            boolean closes = text.peek(0) == '*' && text.peek(1) == '/';
            depth += (opens ? 1 : 0) - (closes ? 1 : 0);
            text.skip(opens || closes ? 2 : 1);
        } while (depth > 0);
    }

    private Lexeme number(int start) {
        int type = SqlGrammar.WHOLE_NUMBER;
        skipDigits();
        if (text.peek(0) == '.' && text.peek(1) != '.') {
            type = SqlGrammar.DECIMAL_NUMBER;
            text.skip(1);
            skipDigits();
        }
        int signs = text.peek(1) == '+' || text.peek(1) == '-' ? 1 : 0;
        if ((text.peek(0) == 'e' || text.peek(0) == 'E') && isDigit(text.peek(1 + signs))) {
            type = SqlGrammar.DECIMAL_NUMBER;
            text.skip(1 + signs);
            skipDigits();
        }
        refuseJunkAfter("numeric literal", start);
        return text.token(type, text.since(start), start);
    }

    private Lexeme parameter(int start) {
        text.skip(1);
        skipDigits();
        refuseJunkAfter("parameter", start);
        String digits = text.since(start + 1);
        if (digits.length() > MAX_PARAMETER_DIGITS) {
            throw new SqlException(SqlState.UNDEFINED_PARAMETER, "there is no parameter $" + digits)
                    .at(text.position(start));
        }
        return text.token(SqlGrammar.PARAMETER, digits, start);
    }

    private void skipDigits() {
        while (isDigit(text.peek(0))) {
            text.skip(1);
        }
    }

    private void refuseJunkAfter(String what, int start) {
        if (isLetter(text.peek(0))) {
            skipWord();
            throw text.error("trailing junk after " + what, start);
        }
    }

    private void skipWord() {
        while (isLetter(text.peek(0)) || isDigit(text.peek(0)) || text.peek(0) == '$') {
            text.skip(1);
        }
    }

    private Lexeme word(int start) {
        skipWord();
        String word = folded(text.since(start));
        if (word.length() == 1 && text.peek(0) == '\'') {
            if (word.equals("e") || word.equals("n")) {
                String value = word.equals("e") ? quoted.escapeString(start) : quoted.string(start);
                return text.token(SqlGrammar.STRING, value, start);
            }
            if (word.equals("b") || word.equals("x")) {
                throw SqlException.unsupported("type bit").at(text.position(start));
            }
        }
        if (word.equals("u") && text.peek(0) == '&' && (text.peek(1) == '\'' || text.peek(1) == '"')) {
            text.skip(1);
            return text.peek(0) == '\''
                    ? text.token(SqlGrammar.STRING, quoted.unicode(quoted.string(start), start), start)
                    : text.token(
                            SqlGrammar.QUOTED_IDENTIFIER,
                            Name.truncated(quoted.unicode(quoted.identifier(start), start)),
                            start);
        }
        return text.token(FIXED_TOKENS.getOrDefault(word, SqlGrammar.IDENTIFIER), Name.truncated(word), start);
    }

    /** Only ASCII letters fold. */
    private static String folded(String word) {
        char[] characters = word.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            if (characters[i] >= 'A' && characters[i] <= 'Z') {
                characters[i] = Character.toLowerCase(characters[i]);
            }
        }
        return new String(characters);
    }

    private Lexeme operator(int start) {
        if (openStructs > 0 && text.peek(0) == '>' && text.peek(1) != '=') {
            openStructs--;
            return single(SqlGrammar.GREATER, ">", start);
        }
        text.skip(operatorLength());
        String symbol = text.since(start);
        if (symbol.length() > Name.MAX_BYTES) {
            throw text.error("operator too long", start);
        }
        if (previousType == SqlGrammar.STRUCT && symbol.equals("<")) {
            openStructs++;
        }
        symbol = symbol.equals("!=") ? "<>" : symbol;
        return text.token(FIXED_TOKENS.getOrDefault(symbol, SqlGrammar.SYMBOL), symbol, start);
    }

    private int operatorLength() {
        int length = 0;
        boolean unusual = false;
        while (length <= Name.MAX_BYTES
                && OPERATOR_CHARACTERS.indexOf(text.peek(length)) >= 0
                && !startsComment(length)) {
            unusual |= UNUSUAL_CHARACTERS.indexOf(text.peek(length)) >= 0;
            length++;
        }
        while (!unusual && length > 1 && (text.peek(length - 1) == '+' || text.peek(length - 1) == '-')) {
            length--;
        }
        return length;
    }

    private boolean startsComment(int ahead) {
        char next = text.peek(ahead + 1);
        return (text.peek(ahead) == '-' && next == '-') || (text.peek(ahead) == '/' && next == '*');
    }

    private Lexeme single(int type, String symbol, int start) {
        text.skip(1);
        return text.token(type, symbol, start);
    }

    private Lexeme punctuation(int length, int start) {
        text.skip(length);
        String symbol = text.since(start);
        Integer type = FIXED_TOKENS.get(symbol);
        if (type == null) {
            throw text.error("syntax error", start);
        }
        return text.token(type, symbol, start);
    }
}
