package io.frazil.sql.binder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.error.SqlException;
import io.frazil.core.form.TextForm;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Values;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.sql.syntax.Term;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fast way for INSERT … VALUES: straight to a plan, with most literals read by their column's text form. */
final class PlainRows {
    private final TermBinder terms;
    private final TargetTable target;
    private final List<Integer> filled;
    private final DirectExpressions direct;
    private final List<TextForm> forms;
    private final Cell scratch = new Cell();

    /** Takes the column that each value of a row goes to. */
    PlainRows(TermBinder terms, TargetTable target, List<Integer> filled) {
        this.terms = terms;
        this.target = target;
        this.filled = filled;
        this.direct = new DirectExpressions(terms.scope().binding());
        ZoneId zone = terms.scope().binding().catalog().zone();
        this.forms = filled.stream()
                .map(index -> TextForm.of(target.column(index).type(), zone))
                .toList();
    }

    /** Whole rows of the table, or null if some value needs the planner. */
    @Nullable
    Values plan(List<List<Term>> rows) {
        Expression[] cells = new Expression[target.width()];
        for (int column = 0; column < cells.length; column++) {
            if (!filled.contains(column)) {
                Expression omitted = direct.of(target.defaultOf(column));
                if (omitted == null) {
                    return null;
                }
                cells[column] = omitted;
            }
        }
        List<List<Expression>> planned = new ArrayList<>(rows.size());
        for (List<Term> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                Expression cell = cell(i, row.get(i));
                if (cell == null) {
                    return null;
                }
                cells[filled.get(i)] = cell;
            }
            planned.add(List.of(cells));
        }
        return new Values(planned, target.layout().types());
    }

    private @Nullable Expression cell(int index, Term term) {
        int column = filled.get(index);
        Datum value =
                term instanceof Term.Literal literal && !target.column(column).isGeneratedAlways()
                        ? read(literal, target.column(column).type(), forms.get(index))
                        : null;
        return value != null ? new Expression.Literal(value) : direct.of(target.value(column, term, terms));
    }

    /** The literal as a value of the column, or null if the general rules have to decide, or to word the error. */
    private @Nullable Datum read(Term.Literal literal, SqlType type, TextForm form) {
        if (literal.kind() == Term.LiteralKind.NULL) {
            return Datum.ofNull(type);
        }
        if (!readsAsItsCast(literal, type.kind())) {
            return null;
        }
        byte[] text = literal.text().getBytes(UTF_8);
        try {
            form.parse(text, 0, text.length, scratch);
            return Datum.of(type, scratch);
        } catch (SqlException refused) {
            return null;
        }
    }

    private static boolean readsAsItsCast(Term.Literal literal, TypeKind kind) {
        if (literal.kind() == Term.LiteralKind.STRING) {
            return true;
        }
        if (literal.kind() == Term.LiteralKind.BOOLEAN) {
            return kind == TypeKind.BOOLEAN;
        }
        return switch (kind) {
            case INT2, INT4, INT8 -> literal.kind() == Term.LiteralKind.INTEGER;
            case NUMERIC -> true;
            // The text of a float can spell a negative zero, which a number as written never is.
            case FLOAT4, FLOAT8 -> !literal.text().startsWith("-") || Double.parseDouble(literal.text()) < 0;
            default -> false;
        };
    }
}
