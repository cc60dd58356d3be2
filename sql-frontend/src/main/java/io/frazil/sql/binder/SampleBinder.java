package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.FromItem;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/** Binds TABLESAMPLE. Rows lie in no pages, so SYSTEM draws each row by itself, as BERNOULLI does. */
final class SampleBinder {
    private static final Set<String> METHODS = Set.of("system", "bernoulli");

    private final Scope scope;

    SampleBinder(Scope scope) {
        this.scope = scope.in(Clause.SAMPLE);
    }

    Source bind(FromItem.Sampled sample, Source whole) {
        QualifiedName name = sample.table().name();
        if ((name.schema() == null && scope.table(name.name()) != null)
                || new StoredRelations(scope.binding()).find(name).kind() == Relation.Kind.VIEW) {
            throw Errors.at(
                    name.position(),
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "TABLESAMPLE clause can only be applied to tables and materialized views");
        }
        Name method = sample.method();
        if (!METHODS.contains(method.text())) {
            throw Errors.at(
                    method.position(),
                    SqlState.UNDEFINED_OBJECT,
                    "tablesample method " + method.text() + " does not exist");
        }
        if (scope.binding().isMaintained()) {
            throw Errors.unsupported(method.position(), "TABLESAMPLE in a materialized view or sink");
        }
        RexNode percent =
                scope.coercions().argument(new TermBinder(scope).bind(sample.percent()), SqlType.FLOAT8, "TABLESAMPLE");
        RexNode drawn = Scalars.call("$sampled(float8)", List.of(percent), SqlType.BOOLEAN);
        return new Source(scope.algebra().filter(whole.rows(), drawn), whole.ranges());
    }
}
