package io.frazil.sql.binder;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.functions.CastContext;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Operation;
import io.frazil.sql.syntax.Reference;
import io.frazil.sql.syntax.TableElement;
import io.frazil.sql.syntax.Term;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;

/** Binds the WATERMARK clause of a new table or source. */
final class WatermarkBinder {
    private static final long LONGEST_DAYS = 3_660_000;

    private final Binding binding;
    private final TableElement.Watermark clause;

    private WatermarkBinder(Binding binding, TableElement.Watermark clause) {
        this.binding = binding;
        this.clause = clause;
    }

    static Optional<BoundWatermark> bind(Binding binding, List<TableElement> elements, Layout layout) {
        List<TableElement.Watermark> clauses = LayoutBinder.ofKind(elements, TableElement.Watermark.class);
        if (clauses.size() > 1) {
            throw Errors.unsupported(clauses.get(1).column().position(), "more than one WATERMARK");
        }
        return clauses.stream().findFirst().map(clause -> new WatermarkBinder(binding, clause).bind(layout));
    }

    private BoundWatermark bind(Layout layout) {
        List<Column> columns = layout.columns().stream()
                .filter(column -> !column.hidden())
                .map(column -> Column.of(column.name(), binding.algebra().newColumn(column.type())))
                .toList();
        TermBinder terms = new TermBinder(
                Scope.root(binding).seeing(List.of(Range.of(null, columns))).in(Clause.WATERMARK));
        Name name = clause.column();
        Value time = terms.bind(new Reference.Column(List.of(name.text()), name.position()));
        TypeKind kind = time.type().kind();
        if (!kind.isDated() && !kind.isInteger()) {
            throw Errors.at(
                    name.position(),
                    SqlState.DATATYPE_MISMATCH,
                    "the column of a WATERMARK must be a timestamp, a date or an integer, not type "
                            + Errors.show(time.type()));
        }
        Term expression = clause.expression().tree();
        long delay = 0;
        if (!terms.bind(expression).node().equals(time.node())) {
            if (!(expression instanceof Operation.Infix difference
                    && difference.symbol().equals("-")
                    && terms.bind(difference.left()).node().equals(time.node()))) {
                throw unsupported();
            }
            delay = delay(terms.bind(difference.right()), kind);
        }
        return new BoundWatermark(Column.nodes(columns).indexOf(time.node()), delay);
    }

    private long delay(Value written, TypeKind kind) {
        boolean counted = kind.isInteger() || (kind == TypeKind.DATE && !written.is(TypeKind.INTERVAL));
        RexNode cast =
                binding.coercions().tryCast(written, counted ? SqlType.INT8 : SqlType.INTERVAL, CastContext.IMPLICIT);
        if (cast == null
                || !(new DirectExpressions(binding).of(cast) instanceof Expression.Literal constant)
                || constant.value().isNull()) {
            throw unsupported();
        }
        Cell value = constant.value().toCell();
        long delay = counted ? value.getLong() : length(new Interval().read(value.bytes()), kind);
        if (delay < 0) {
            throw Errors.at(
                    written.position(),
                    SqlState.INVALID_PARAMETER_VALUE,
                    "the delay of a WATERMARK must not be negative");
        }
        return delay;
    }

    private long length(Interval interval, TypeKind kind) {
        if (interval.months() != 0 || Math.abs(interval.wholeDays()) > LONGEST_DAYS) {
            throw unsupported();
        }
        return kind == TypeKind.DATE
                ? interval.wholeDays() + Long.signum(interval.microsBeyondWholeDays())
                : interval.wholeDays() * Timestamps.MICROS_PER_DAY + interval.microsBeyondWholeDays();
    }

    private SqlException unsupported() {
        String column = clause.column().text();
        return Errors.unsupported(clause.expression().tree().start(), "this expression for a WATERMARK")
                .withHint("Write the column, or the column less a constant without months, as in " + column
                        + " - INTERVAL '5 seconds'. Compute anything else in a generated column.");
    }
}
