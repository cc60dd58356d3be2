package io.frazil.sql.binder;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.node.TimeWindowNode;
import io.frazil.sql.syntax.FromItem;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.Reference;
import io.frazil.sql.syntax.Subquery;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds TUMBLE, HOP or SESSION in FROM. */
final class TimeWindowBinder {
    private static final int MOST_WINDOWS_PER_ROW = 100_000;
    private static final long LONGEST_DAYS = 3_660_000;

    private enum Form {
        TUMBLE(3, 4, "TUMBLE(relation, time_column, size [, offset])"),
        HOP(4, 5, "HOP(relation, time_column, slide, size [, offset])"),
        SESSION(3, Integer.MAX_VALUE, "SESSION(relation, time_column, gap [, key, ...])");

        private final int fewestArguments;
        private final int mostArguments;
        private final String usage;

        Form(int fewestArguments, int mostArguments, String usage) {
            this.fewestArguments = fewestArguments;
            this.mostArguments = mostArguments;
            this.usage = usage;
        }
    }

    private final Scope scope;
    private final FunctionCall call;
    private final Form form;

    TimeWindowBinder(Scope scope, FunctionCall call) {
        this.scope = scope.seeing(List.of());
        this.call = call;
        form = Form.valueOf(call.name().name().toUpperCase(Locale.ROOT));
    }

    static boolean isTimeWindow(FunctionCall call) {
        return call.name().schema() == null
                && Set.of("tumble", "hop", "session").contains(call.name().name());
    }

    Source bind(FromItem.@Nullable Alias alias) {
        List<Term> arguments = call.arguments();
        if (arguments.size() < form.fewestArguments
                || arguments.size() > form.mostArguments
                || !call.equals(FunctionCall.of(call.name(), arguments))) {
            throw misuse(call.position(), SqlState.UNDEFINED_FUNCTION, "wrong arguments for " + form);
        }
        Scope inside = scope.inner();
        Source input = new FromBinder(inside).item(relation(arguments.get(0)));
        TermBinder terms = new TermBinder(inside.seeing(input.ranges()).in(Clause.TIME_WINDOW));
        RexNode time = time(terms.bind(arguments.get(1)));
        List<RexNode> keys = arguments.stream()
                .skip(form == Form.SESSION ? 3 : arguments.size())
                .map(key -> scope.coercions().settled(terms.bind(key)))
                .toList();
        Relation rows = scope.algebra().timeWindows(input.rows(), time, keys, shape());

        List<Column> columns = new ArrayList<>(input.columns());
        // Windows over windows take the place of the inner bounds.
        columns.removeIf(column -> Set.of("window_start", "window_end").contains(column.name()));
        columns.add(Column.of("window_start", rows.column(rows.columns().size() - 2)));
        columns.add(Column.of("window_end", rows.column(rows.columns().size() - 1)));
        return Source.of(rows, Range.of(input.ranges().get(0).name(), columns).aliased(alias));
    }

    private FromItem relation(Term term) {
        if (term instanceof Subquery.Scalar subquery) {
            return new FromItem.Derived(subquery.query(), false, null);
        }
        if (!(term instanceof Reference.Column name) || name.parts().size() > 3) {
            throw misuse(
                    term.start(),
                    SqlState.SYNTAX_ERROR,
                    "the first argument of " + form + " must be a relation or a subquery");
        }
        List<String> parts = name.parts();
        int last = parts.size() - 1;
        return new FromItem.Table(
                new QualifiedName(
                        last > 1 ? parts.get(0) : null,
                        last > 0 ? parts.get(last - 1) : null,
                        parts.get(last),
                        name.position()),
                null,
                null);
    }

    private RexNode time(Value value) {
        if (value.is(TypeKind.DATE)) {
            return scope.coercions().implicit(value, SqlType.TIMESTAMP);
        }
        if (!value.is(TypeKind.TIMESTAMP) && !value.is(TypeKind.TIMESTAMPTZ)) {
            throw misuse(
                    value.position(),
                    SqlState.DATATYPE_MISMATCH,
                    "the time column of " + form + " must be a timestamp or a date, not type "
                            + Errors.show(value.type()));
        }
        return value.node();
    }

    private TimeWindowNode.Shape shape() {
        if (form == Form.SESSION) {
            return new TimeWindowNode.Gapped(positive(2, "gap"));
        }
        int sizeAt = form.fewestArguments - 1;
        long size = positive(sizeAt, "size");
        long slide = positive(2, "slide");
        if (size / slide > MOST_WINDOWS_PER_ROW) {
            throw Errors.at(
                    call.position(),
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "HOP can put a row in at most " + MOST_WINDOWS_PER_ROW + " windows");
        }
        long offset = call.arguments().size() == form.mostArguments ? micros(sizeAt + 1, "offset") : 0;
        return new TimeWindowNode.Regular(slide, size, Math.floorMod(offset, slide));
    }

    private long positive(int argument, String noun) {
        long micros = micros(argument, noun);
        if (micros <= 0) {
            throw invalid(argument, noun, "be greater than zero");
        }
        return micros;
    }

    private long micros(int argument, String noun) {
        Value written = new TermBinder(scope.in(Clause.TIME_WINDOW))
                .bind(call.arguments().get(argument));
        Value cast = written.with(scope.coercions().argument(written, SqlType.INTERVAL, form.name()));
        Datum value = new DirectExpressions(scope.binding()).constant(cast, "a window " + noun);
        if (value.isNull()) {
            throw invalid(argument, noun, "not be null");
        }
        Interval interval = new Interval().read(value.toCell().bytes());
        if (interval.months() != 0) {
            throw Errors.unsupported(written.position(), "a window " + noun + " in months or years")
                    .withHint("Months differ in length. Group by date_trunc('month', ...) instead.");
        }
        if (Math.abs(interval.wholeDays()) > LONGEST_DAYS) {
            throw invalid(argument, noun, "be at most " + LONGEST_DAYS + " days");
        }
        return interval.wholeDays() * Timestamps.MICROS_PER_DAY + interval.microsBeyondWholeDays();
    }

    private SqlException invalid(int argument, String noun, String rule) {
        return Errors.at(
                call.arguments().get(argument).start(),
                SqlState.INVALID_PARAMETER_VALUE,
                "the " + noun + " of " + form + " must " + rule);
    }

    private SqlException misuse(int position, SqlState state, String message) {
        return Errors.at(position, state, message).withHint("Write " + form.usage + ".");
    }
}
