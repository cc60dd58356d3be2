package io.frazil.sql.binder;

import io.frazil.core.plan.Join;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.FromItem;
import io.frazil.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds FROM. The ranges of its scope are those that a LATERAL item can see. */
final class FromBinder {
    private final Scope scope;

    FromBinder(Scope scope) {
        this.scope = scope.in(Clause.FROM);
    }

    /** Without items, there is one row. */
    Source bind(List<FromItem> items) {
        if (items.isEmpty()) {
            return new Source(scope.algebra().unit(), List.of());
        }
        Source source = item(items.get(0));
        for (FromItem item : items.subList(1, items.size())) {
            source = product(source, alsoSeeing(source.ranges()).item(item));
        }
        return source;
    }

    Source product(Source left, Source right) {
        List<Range> ranges = Source.beside(left.ranges(), right.ranges());
        Relation rows = scope.algebra().join(Join.Kind.INNER, left.rows(), right.rows(), Scalars.TRUE);
        return new Source(rows, ranges);
    }

    /** A binder for what stands to the right of these ranges. */
    FromBinder alsoSeeing(List<Range> ranges) {
        List<Range> visible = new ArrayList<>(scope.ranges());
        visible.addAll(ranges);
        return new FromBinder(scope.seeing(visible));
    }

    Source item(FromItem item) {
        Source source;
        if (item instanceof FromItem.Table table) {
            source = table(table);
        } else if (item instanceof FromItem.Sampled sampled) {
            source = new SampleBinder(scope.seeing(List.of())).bind(sampled, table(sampled.table()));
        } else if (item instanceof FromItem.Derived derived) {
            Output query = QueryBinder.bind(derived.query(), derived.lateral() ? scope : scope.seeing(List.of()));
            source = named(query.computed(scope.binding()), null, derived.alias());
        } else if (item instanceof FromItem.Functions functions) {
            source = new FunctionSourceBinder(scope).bind(functions);
        } else {
            source = new JoinBinder(scope, (FromItem.Join) item).bind();
        }
        scope.level().ranges.addAll(source.ranges());
        return source;
    }

    private Source table(FromItem.Table table) {
        QualifiedName name = table.name();
        if (TemporalJoins.isLookedUp(table)) {
            throw TemporalJoins.misplacedLookup(name.position());
        }
        CommonTable common = name.schema() == null ? scope.table(name.name()) : null;
        if (common != null && table.asOf() != null) {
            throw Errors.unsupported(name.position(), "AS OF on a WITH query");
        }
        if (common != null) {
            return named(common.read(name.position()), name.name(), table.alias());
        }
        Source source = new HistoryBinder(scope).bind(name, table.asOf());
        return Source.of(source.rows(), source.ranges().get(0).aliased(table.alias()));
    }

    private static Source named(Output output, @Nullable String name, FromItem.@Nullable Alias alias) {
        return Source.of(output.rows(), Range.of(name, output.columns()).aliased(alias));
    }
}
