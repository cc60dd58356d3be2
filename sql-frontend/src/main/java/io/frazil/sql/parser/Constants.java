package io.frazil.sql.parser;

import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.Term;
import io.frazil.sql.syntax.Term.Literal;
import io.frazil.sql.syntax.Term.LiteralKind;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** The terms that are a single token. */
final class Constants {
    private Constants() {}

    /** The term that a token is by itself, if any. */
    static @Nullable Term of(Token token) {
        String text = token.getText();
        int position = Names.position(token);
        return switch (token.getType()) {
            case SqlGrammar.WHOLE_NUMBER -> new Literal(LiteralKind.INTEGER, text, position);
            case SqlGrammar.DECIMAL_NUMBER -> new Literal(LiteralKind.DECIMAL, text, position);
            case SqlGrammar.STRING -> new Literal(LiteralKind.STRING, text, position);
            case SqlGrammar.TRUE, SqlGrammar.FALSE -> new Literal(LiteralKind.BOOLEAN, text, position);
            case SqlGrammar.NULL -> new Literal(LiteralKind.NULL, text, position);
            case SqlGrammar.PARAMETER -> new Term.Parameter(Integer.parseInt(text), position);
            case SqlGrammar.DEFAULT -> new Term.Default(position);
            default -> null;
        };
    }

    /** The opposite of a number as one literal, so that the least integer is an integer; null for any other term. */
    static @Nullable Term negated(Term term, int position) {
        if (term instanceof Literal number
                && (number.kind() == LiteralKind.INTEGER || number.kind() == LiteralKind.DECIMAL)) {
            String text = number.text();
            return new Literal(number.kind(), text.startsWith("-") ? text.substring(1) : "-" + text, position);
        }
        return null;
    }

    static Term string(Token token) {
        return new Literal(LiteralKind.STRING, token.getText(), Names.position(token));
    }
}
