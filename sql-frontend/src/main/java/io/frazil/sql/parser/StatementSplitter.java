package io.frazil.sql.parser;

import io.frazil.sql.grammar.SqlGrammar;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Cuts a text into the tokens of each statement, and enforces the limits on its size and its brackets. */
final class StatementSplitter {
    private final Lexer lexer;
    private final int[] openBrackets = new int[SyntaxLimits.BRACKETS];
    private int earlierTokens;
    private boolean ended;

    StatementSplitter(String sql) {
        if (sql.length() > SyntaxLimits.CHARACTERS) {
            throw SyntaxLimits.tooLong(SyntaxLimits.CHARACTERS, "characters");
        }
        this.lexer = new Lexer(sql);
    }

    boolean hasNext() {
        return !ended;
    }

    /** The tokens of the next statement. The last has type EOF, and stands for the semicolon if there is one. */
    List<Lexeme> next() {
        List<Lexeme> tokens = new ArrayList<>();
        int depth = 0;
        while (true) {
            Lexeme token = lexer.next();
            int type = token.getType();
            if (type == Token.EOF || type == SqlGrammar.SEMICOLON) {
                ended = type == Token.EOF;
                earlierTokens += tokens.size();
                tokens.add(new Lexeme(Token.EOF, token));
                return tokens;
            }
            tokens.add(token);
            if (type == SqlGrammar.LEFT_PARENTHESIS || type == SqlGrammar.LEFT_BRACKET) {
                if (depth == openBrackets.length) {
                    throw SyntaxLimits.tooDeep(SyntaxLimits.BRACKETS, token.position());
                }
                openBrackets[depth++] = tokens.size() - 1;
            } else if ((type == SqlGrammar.RIGHT_PARENTHESIS || type == SqlGrammar.RIGHT_BRACKET) && depth > 0) {
                int open = openBrackets[--depth];
                if (type == SqlGrammar.RIGHT_PARENTHESIS && tokens.get(open).getType() == SqlGrammar.LEFT_PARENTHESIS) {
                    earlierTokens += ConstantRows.fold(tokens, open);
                }
            }
            if (earlierTokens + tokens.size() > SyntaxLimits.TOKENS) {
                throw SyntaxLimits.tooLong(SyntaxLimits.TOKENS, "tokens");
            }
        }
    }
}
