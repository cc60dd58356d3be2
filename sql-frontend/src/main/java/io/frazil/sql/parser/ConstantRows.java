package io.frazil.sql.parser;

import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;

/**
 * A run of rows in VALUES that hold only constants and parameters, as one token. Bulk inserts are almost wholly such
 * rows, and this spares them the time and memory of a parse tree.
 */
final class ConstantRows extends Lexeme {
    private static final long serialVersionUID = 1;

    private final transient List<List<Term>> rows = new ArrayList<>();

    private ConstantRows(Lexeme first) {
        super(SqlGrammar.CONSTANT_ROWS, first);
    }

    List<List<Term>> rows() {
        return rows;
    }

    /**
     * Folds the parenthesis that starts at {@code open} and ends {@code tokens}, if it is a constant row that follows
     * VALUES or another such row.
     *
     * @return how many values were folded
     */
    static int fold(List<Lexeme> tokens, int open) {
        boolean first =
                open >= 1 && tokens.get(open - 1).getType() == SqlGrammar.VALUES && startsQuery(tokens, open - 1);
        boolean further = open >= 2
                && tokens.get(open - 1).getType() == SqlGrammar.COMMA
                && tokens.get(open - 2) instanceof ConstantRows;
        List<Term> row = first || further ? constants(tokens, open + 1, tokens.size() - 1) : List.of();
        if (row.isEmpty()) {
            return 0;
        }
        ConstantRows run = first ? new ConstantRows(tokens.get(open)) : (ConstantRows) tokens.get(open - 2);
        run.rows.add(row);
        run.setStopIndex(tokens.get(tokens.size() - 1).getStopIndex());
        tokens.subList(first ? open : open - 2, tokens.size()).clear();
        tokens.add(run);
        return row.size();
    }

    private static boolean startsQuery(List<Lexeme> tokens, int values) {
        return values == 0 || tokens.get(values - 1).getType() != SqlGrammar.DOT;
    }

    /** The values between two indexes, or none unless they are all constants with commas between them. */
    private static List<Term> constants(List<Lexeme> tokens, int from, int to) {
        List<Term> row = new ArrayList<>((to - from + 1) / 2);
        int index = from;
        while (index < to) {
            Lexeme sign = tokens.get(index);
            boolean negative = sign.getType() == SqlGrammar.MINUS;
            index += negative ? 1 : 0;
            Term value = Constants.of(tokens.get(index));
            if (negative && value != null) {
                value = Constants.negated(value, sign.position());
            }
            if (value == null || (index + 1 < to && tokens.get(index + 1).getType() != SqlGrammar.COMMA)) {
                return List.of();
            }
            row.add(value);
            index += 2;
        }
        return index == to ? List.of() : row;
    }
}
