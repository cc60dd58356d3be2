package io.frazil.engine.statement.relation;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.Names;
import io.frazil.sql.binder.Binder;
import io.frazil.sql.binder.Bound;
import io.frazil.sql.binder.BoundQuery;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** CREATE [OR REPLACE] VIEW. */
public final class PlainViews {
    private static final String TAG = "CREATE VIEW";

    private PlainViews() {}

    public static String create(Definition.CreateView statement, String text, Execution execution) {

        execution.transaction().checkWritable(TAG);
        Names names = execution.names().withoutPrivileges();
        Bound<BoundQuery> bound = new Binder(execution.services().functions(), names, List.of())
                .query(statement.query().tree());
        if (!bound.parameterTypes().isEmpty()) {
            throw new SqlException(SqlState.UNDEFINED_PARAMETER, "there is no parameter $1");
        }
        Layout layout = Layout.of(Binder.renamed(bound.body().fields(), statement.columns()), List.of());
        Body body = new Body.PlainView(statement.query().text(), names.resolved());
        boolean readsTemporary = NewRelation.anyTemporary(bound.relations(), execution);
        QualifiedName name = NewRelation.placed(statement.name(), statement.temporary() || readsTemporary);
        if (readsTemporary && !statement.temporary()) {
            execution.session().notice(Notice.of("view \"" + name.name() + "\" will be a temporary view"));
        }
        Optional<CatalogEntry> replaced =
                statement.orReplace() ? NewRelation.holder(name, execution) : Optional.empty();
        if (replaced.isPresent()) {
            CatalogEntry old = replaced.get();
            CatalogEntry entry = CatalogEntry.of(
                            old.id(), old.schema(), old.name(), layout, text, bound.relations(), body)
                    .withNamings(names::entry);
            execution.edit(catalog -> replace(entry, catalog));
        } else {
            NewRelation.claim(TAG, name, statement.ifNotExists(), text, execution)
                    .map(relation -> relation.entry(layout, bound.relations(), body))
                    .ifPresent(entry -> execution.edit(catalog -> catalog.with(entry)));
        }
        return TAG;
    }

    private static CatalogState replace(CatalogEntry entry, CatalogState catalog) {
        CatalogEntry old = catalog.get(entry.id());
        if (!(old.body() instanceof Body.PlainView)) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "\"" + old.name() + "\" is not a view");
        }
        checkKeepsColumns(old.layout().columns(), entry.layout().columns());
        List<CatalogEntry> dependants = catalog.dependants(Set.of(entry.id()));
        if (entry.dependencies().contains(entry.id())
                || dependants.stream()
                        .anyMatch(dependant -> entry.dependencies().contains(dependant.id()))) {
            throw new SqlException(SqlState.INVALID_OBJECT_DEFINITION, old.describe() + " would depend on itself");
        }
        for (CatalogEntry dependant : dependants) {
            if (dependant.body() instanceof Body.Computed) {
                throw new SqlException(
                                SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                                "cannot replace " + old.describe() + " because " + dependant.describe()
                                        + " is computed from it")
                        .withHint("Drop the " + dependant.kind().noun() + " first.");
            }
        }
        return catalog.with(entry);
    }

    private static void checkKeepsColumns(List<ColumnDefinition> before, List<ColumnDefinition> after) {
        if (after.size() < before.size()) {
            throw new SqlException(SqlState.INVALID_TABLE_DEFINITION, "cannot drop columns from view");
        }
        for (int i = 0; i < before.size(); i++) {
            ColumnDefinition old = before.get(i);
            ColumnDefinition now = after.get(i);
            if (!old.name().equals(now.name())) {
                throw new SqlException(
                        SqlState.INVALID_TABLE_DEFINITION,
                        "cannot change name of view column \"" + old.name() + "\" to \"" + now.name() + "\"");
            }
            if (!old.type().equals(now.type())) {
                throw new SqlException(
                        SqlState.INVALID_TABLE_DEFINITION,
                        "cannot change data type of view column \"" + old.name() + "\" from " + old.type() + " to "
                                + now.type());
            }
        }
    }
}
