package io.frazil.sql.parser;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Reads names and positions out of a parse. */
final class Names {
    private Names() {}

    static int position(Token token) {
        return ((Lexeme) token).position();
    }

    static int position(TerminalNode node) {
        return position(node.getSymbol());
    }

    static int position(ParserRuleContext context) {
        return position(context.getStart());
    }

    static SqlException syntaxError(Token token) {
        return ((Lexeme) token).syntaxError();
    }

    /** The name that a rule of one token matched. */
    static Name name(ParserRuleContext context) {
        return new Name(context.getStart().getText(), position(context));
    }

    static @Nullable Name optionalName(@Nullable ParserRuleContext context) {
        return context == null ? null : name(context);
    }

    static @Nullable String optionalText(@Nullable ParseTree tree) {
        return tree == null ? null : tree.getText();
    }

    static List<Name> names(SqlGrammar.@Nullable NameListContext context) {
        return context == null
                ? List.of()
                : context.name().stream().map(Names::name).toList();
    }

    /** The name that a rule matched whose children are parts with dots between them. */
    static QualifiedName qualified(ParserRuleContext context) {
        List<String> parts = new ArrayList<>();
        for (int child = 0; child < context.getChildCount(); child += 2) {
            parts.add(context.getChild(child).getText());
        }
        return qualified(parts, context);
    }

    static QualifiedName qualified(List<String> parts, ParserRuleContext context) {
        int count = parts.size();
        if (count > 3) {
            throw new SqlException(
                            SqlState.SYNTAX_ERROR,
                            "improper qualified name (too many dotted names): " + String.join(".", parts))
                    .at(position(context));
        }
        return new QualifiedName(
                count > 2 ? parts.get(0) : null,
                count > 1 ? parts.get(count - 2) : null,
                parts.get(count - 1),
                position(context));
    }

    /** A whole number that the syntax needs, as opposed to a constant. */
    static long number(ParseTree tree, Token token, long least, long greatest) {
        try {
            long value = Long.parseLong(tree.getText());
            if (value < least || value > greatest) {
                throw syntaxError(token);
            }
            return value;
        } catch (NumberFormatException e) {
            throw syntaxError(token);
        }
    }

    static long count(TerminalNode node) {
        return number(node, node.getSymbol(), 0, Long.MAX_VALUE);
    }
}
