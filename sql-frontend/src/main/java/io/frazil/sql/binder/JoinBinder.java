package io.frazil.sql.binder;

import static io.frazil.sql.binder.Errors.quote;

import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Join;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.FromItem;
import io.frazil.sql.syntax.Name;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Binds one JOIN. */
final class JoinBinder {
    private final Scope scope;
    private final FromItem.Join join;
    private final Join.Kind kind;

    JoinBinder(Scope scope, FromItem.Join join) {
        this.scope = scope;
        this.join = join;
        this.kind = switch (join.kind()) {
            case INNER, ASOF_INNER -> Join.Kind.INNER;
            case LEFT, ASOF_LEFT -> Join.Kind.LEFT;
            case RIGHT -> Join.Kind.RIGHT;
            case FULL -> Join.Kind.FULL;
        };
    }

    Source bind() {
        boolean padsLeft = kind == Join.Kind.RIGHT || kind == Join.Kind.FULL;
        boolean padsRight = kind == Join.Kind.LEFT || kind == Join.Kind.FULL;
        FromBinder from = new FromBinder(scope);
        Source left = side(from, join.left(), padsLeft);
        Source right = side(
                from.alsoSeeing(padsLeft ? Source.forbidden(left.ranges()) : left.ranges()),
                TemporalJoins.plain(join.right()),
                padsRight);
        List<Range> sides = Source.beside(left.ranges(), right.ranges());

        List<String> shared = sharedNames(left, right);
        List<Column> merged = new ArrayList<>();
        List<RexNode> conditions = new ArrayList<>();
        for (String name : shared) {
            Value first = only(name, left, "left");
            Value second = only(name, right, "right");
            merged.add(Column.of(name, merged(first, second)));
            conditions.add(new ComparisonBinder(new TermBinder(scope), 0).compare(Comparison.EQUAL, first, second));
        }
        if (join.criterion() instanceof FromItem.On on) {
            conditions.add(TermBinder.condition(on.condition(), scope.seeing(sides), Clause.JOIN));
        }
        Relation rows = TemporalJoins.join(scope, join, kind, left.rows(), right.rows(), Scalars.and(conditions));

        List<Column> columns = new ArrayList<>(merged);
        for (Source side : List.of(left, right)) {
            side.columns().stream()
                    .filter(column -> !shared.contains(column.name()))
                    .forEach(columns::add);
        }
        Range own = Range.of(null, columns).aliased(join.alias());
        return join.alias() != null ? Source.of(rows, own) : new Source(rows, ranges(sides, merged, own));
    }

    /** A side that may be padded with nulls gets a column that tells, so that its whole row can then be null. */
    private Source side(FromBinder from, FromItem item, boolean padded) {
        RecursiveReads reads = scope.binding().recursiveReads();
        int earlierReads = reads.count();
        Source source = from.item(item);
        if (!padded) {
            return source;
        }
        reads.refuseSince(earlierReads, "within an outer join");
        Relation marked = scope.algebra().extend(source.rows(), List.of(Scalars.TRUE));
        RexNode marker = marked.column(marked.columns().size() - 1);
        return new Source(
                marked,
                source.ranges().stream().map(range -> range.presentIf(marker)).toList());
    }

    private List<Range> ranges(List<Range> sides, List<Column> merged, Range own) {
        List<Range> ranges = sides.stream()
                .filter(range -> range.name() != null)
                .map(range -> range.with(Range.Visibility.QUALIFIED))
                .toList();
        if (join.criterion() instanceof FromItem.Using using && using.alias() != null) {
            ranges = Source.beside(
                    ranges, List.of(Range.of(using.alias().text(), merged).with(Range.Visibility.QUALIFIED)));
        }
        return Source.beside(ranges, List.of(own));
    }

    private List<String> sharedNames(Source left, Source right) {
        if (join.criterion() instanceof FromItem.Natural) {
            List<String> others = right.columns().stream().map(Column::name).toList();
            return left.columns().stream()
                    .map(Column::name)
                    .filter(others::contains)
                    .toList();
        }
        List<String> names = join.criterion() instanceof FromItem.Using using ? Name.texts(using.columns()) : List.of();
        for (String name : names) {
            if (names.indexOf(name) != names.lastIndexOf(name)) {
                throw Errors.at(
                        0,
                        SqlState.DUPLICATE_COLUMN,
                        "column name " + quote(name) + " appears more than once in USING clause");
            }
        }
        return names;
    }

    private static Value only(String name, Source source, String side) {
        List<Column> matches = source.columns().stream()
                .filter(column -> column.name().equals(name))
                .toList();
        if (matches.isEmpty()) {
            throw Errors.at(
                    0,
                    SqlState.UNDEFINED_COLUMN,
                    "column " + quote(name) + " specified in USING clause does not exist in " + side + " table");
        }
        if (matches.size() > 1) {
            throw Errors.at(
                    0,
                    SqlState.AMBIGUOUS_COLUMN,
                    "common column name " + quote(name) + " appears more than once in " + side + " table");
        }
        return new Value(matches.get(0).node(), 0);
    }

    private RexNode merged(Value left, Value right) {
        SqlType type = scope.coercions().common("JOIN/USING", List.of(left, right));
        List<RexNode> both = scope.coercions().implicit(List.of(left, right), type);
        if (kind == Join.Kind.FULL) {
            return Scalars.coalesce(both, type);
        }
        boolean onlyRightFits = !left.type().equals(type) && right.type().equals(type);
        return both.get(kind == Join.Kind.RIGHT || (kind == Join.Kind.INNER && onlyRightFits) ? 1 : 0);
    }
}
