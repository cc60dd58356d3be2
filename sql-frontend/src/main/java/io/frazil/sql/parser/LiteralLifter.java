package io.frazil.sql.parser;

import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link LiftedText}. A constant is lifted only where its neighbours show it to be a whole operand, because
 * there a parameter of its type is resolved just as it is.
 */
final class LiteralLifter {
    /** A number this short fits every type that it could be cast to in a comparison. */
    private static final int LONGEST_NUMBER = 30;

    /** What lies between a pair of parentheses, or outside them all. */
    private static final class Level {
        boolean liftsOperands;
        boolean liftsItems;
        boolean inBetween;
    }

    private final String sql;
    private final List<Lexeme> tokens;
    private final StringBuilder text;
    private final List<Term.Literal> literals = new ArrayList<>();
    private final Deque<Level> outer = new ArrayDeque<>();
    private Level level = new Level();
    private int copied;

    private LiteralLifter(String sql, List<Lexeme> tokens) {
        this.sql = sql;
        this.tokens = tokens;
        text = new StringBuilder(sql.length() + 16);
        copied = tokens.get(0).getStartIndex();
    }

    static @Nullable LiftedText lift(String sql) {
        Lexer lexer = new Lexer(sql);
        Lexeme token = lexer.next();
        if (!startsPlannedStatement(token.getType())) {
            return null;
        }
        List<Lexeme> tokens = new ArrayList<>(24);
        boolean hasParameters = false;
        for (; token.getType() != Token.EOF && token.getType() != SqlGrammar.SEMICOLON; token = lexer.next()) {
            tokens.add(token);
            hasParameters |= token.getType() == SqlGrammar.PARAMETER;
        }
        if (token.getType() != Token.EOF && lexer.next().getType() != Token.EOF) {
            return null;
        }
        LiteralLifter lifter = new LiteralLifter(sql, tokens);
        return hasParameters || lifter.liftAll() ? lifter.finish() : null;
    }

    private static boolean startsPlannedStatement(int type) {
        return switch (type) {
            case SqlGrammar.SELECT,
                    SqlGrammar.WITH,
                    SqlGrammar.TABLE,
                    SqlGrammar.LEFT_PARENTHESIS,
                    SqlGrammar.INSERT,
                    SqlGrammar.UPDATE,
                    SqlGrammar.DELETE -> true;
            default -> false;
        };
    }

    /** Returns false for an INSERT of several rows, which is cheaper to plan than to keep. */
    private boolean liftAll() {
        for (int at = 0; at < tokens.size(); at++) {
            switch (type(at)) {
                case SqlGrammar.LEFT_PARENTHESIS -> open(at);
                case SqlGrammar.RIGHT_PARENTHESIS -> {
                    boolean endsRow = level.liftsItems && !level.liftsOperands;
                    if (endsRow && type(at + 1) == SqlGrammar.COMMA) {
                        return false;
                    }
                    level = outer.isEmpty() ? level : outer.pop();
                }
                case SqlGrammar.WHERE, SqlGrammar.HAVING, SqlGrammar.SET -> level.liftsOperands = true;
                case SqlGrammar.SELECT, SqlGrammar.GROUP, SqlGrammar.ORDER, SqlGrammar.LIMIT, SqlGrammar.RETURNING ->
                    level = new Level();
                case SqlGrammar.BETWEEN -> {
                    level.inBetween = true;
                    liftIf(level.liftsOperands, at + 1);
                }
                case SqlGrammar.AND -> {
                    liftIf(level.liftsOperands && level.inBetween, at + 1);
                    level.inBetween = false;
                }
                case SqlGrammar.COMMA -> liftIf(level.liftsItems, at + 1);
                case SqlGrammar.PLUS, SqlGrammar.MINUS ->
                    liftIf(level.liftsOperands && type(at - 1) == SqlGrammar.IDENTIFIER, at + 1);
                default -> liftIf(level.liftsOperands && isComparison(type(at)), at + 1);
            }
        }
        return true;
    }

    private void open(int at) {
        boolean insertedRow = type(0) == SqlGrammar.INSERT && type(at - 1) == SqlGrammar.VALUES && outer.isEmpty();
        Level inner = new Level();
        inner.liftsOperands = level.liftsOperands;
        inner.liftsItems = insertedRow || (level.liftsOperands && type(at - 1) == SqlGrammar.IN);
        outer.push(level);
        level = inner;
        liftIf(inner.liftsItems, at + 1);
    }

    private void liftIf(boolean wanted, int first) {
        if (!wanted) {
            return;
        }
        int last = type(first) == SqlGrammar.MINUS ? first + 1 : first;
        if (!isLiftable(last) || !endsOperand(isCastString(last) ? last + 3 : last + 1)) {
            return;
        }
        Term constant = Constants.of(tokens.get(last));
        if (constant != null && last != first) {
            constant = Constants.negated(constant, tokens.get(first).position());
        }
        if (constant instanceof Term.Literal literal) {
            literals.add(literal);
            text.append(sql, copied, tokens.get(first).getStartIndex());
            text.append(" $").append(literals.size()).append(' ');
            copied = tokens.get(last).getStopIndex() + 1;
        }
    }

    private boolean isLiftable(int at) {
        return switch (type(at)) {
            case SqlGrammar.STRING -> true;
            case SqlGrammar.WHOLE_NUMBER, SqlGrammar.DECIMAL_NUMBER -> {
                String number = tokens.get(at).getText();
                yield number.length() <= LONGEST_NUMBER && number.indexOf('e') < 0 && number.indexOf('E') < 0;
            }
            default -> false;
        };
    }

    /** Some drivers write the type after each value. */
    private boolean isCastString(int at) {
        return type(at) == SqlGrammar.STRING && type(at + 1) == SqlGrammar.DOUBLE_COLON;
    }

    private boolean endsOperand(int at) {
        return switch (type(at)) {
            case Token.EOF,
                    SqlGrammar.RIGHT_PARENTHESIS,
                    SqlGrammar.COMMA,
                    SqlGrammar.AND,
                    SqlGrammar.OR,
                    SqlGrammar.FROM,
                    SqlGrammar.WHERE,
                    SqlGrammar.GROUP,
                    SqlGrammar.HAVING,
                    SqlGrammar.ORDER,
                    SqlGrammar.LIMIT,
                    SqlGrammar.OFFSET,
                    SqlGrammar.FETCH,
                    SqlGrammar.UNION,
                    SqlGrammar.INTERSECT,
                    SqlGrammar.EXCEPT,
                    SqlGrammar.RETURNING -> true;
            default -> false;
        };
    }

    private static boolean isComparison(int type) {
        return switch (type) {
            case SqlGrammar.EQUAL,
                    SqlGrammar.NOT_EQUAL,
                    SqlGrammar.LESS,
                    SqlGrammar.LESS_OR_EQUAL,
                    SqlGrammar.GREATER,
                    SqlGrammar.GREATER_OR_EQUAL -> true;
            default -> false;
        };
    }

    private int type(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at).getType() : Token.EOF;
    }

    private LiftedText finish() {
        text.append(sql, copied, tokens.get(tokens.size() - 1).getStopIndex() + 1);
        return new LiftedText(text.toString(), literals);
    }
}
