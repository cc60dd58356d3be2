package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.plan.History;
import io.frazil.core.type.ColumnOrigin;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.StoredRelation;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Finds the relations of the catalog, and reads them. */
final class StoredRelations {
    private final Binding binding;

    StoredRelations(Binding binding) {
        this.binding = binding;
    }

    static void requireOwnDatabase(Binding binding, String database, String name, int position) {
        if (!database.equals(binding.session().database())) {
            throw Errors.at(
                    position,
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cross-database references are not implemented: " + Errors.quote(name));
        }
    }

    /** The relation under its own name, over one value for each of its columns. */
    static Range range(Relation relation, List<RexNode> values) {
        Layout layout = relation.layout();
        List<Column> visible = new ArrayList<>();
        for (int i = 0; i < layout.columns().size(); i++) {
            ColumnDefinition column = layout.columns().get(i);
            if (!column.hidden()) {
                visible.add(Column.of(column.name(), values.get(i)));
            }
        }
        List<RexNode> primaryKey = layout.keyName() == null
                ? List.of()
                : layout.key().stream().map(values::get).toList();
        Range.Table table = new Range.Table(relation.id(), relation.schema(), relation.name(), primaryKey, false);
        return new Range(relation.name(), table, visible, Range.Visibility.ANY, Scalars.TRUE, false);
    }

    Relation find(QualifiedName name) {
        return find(name, Privilege.SELECT);
    }

    Relation find(QualifiedName name, Privilege needed) {
        if (name.database() != null) {
            requireOwnDatabase(binding, name.database(), name.toString(), name.position());
        }
        Relation relation = binding.catalog()
                .relation(name)
                .orElseThrow(() -> Errors.at(
                        name.position(),
                        SqlState.UNDEFINED_TABLE,
                        "relation " + Errors.quote(name) + " does not exist"));
        binding.catalog().require(needed, relation.id());
        binding.noteRelation(relation.id());
        return relation;
    }

    Source read(Relation relation) {
        boolean adHocHistory = !binding.isMaintained() && binding.catalog().hasHistory(relation.id());
        return read(relation, adHocHistory ? new StoredRelation.Past(History.Subject.ROWS, null) : null);
    }

    Source read(Relation relation, StoredRelation.@Nullable Past past) {
        String query = relation.viewQuery();
        if (query != null) {
            Output view = binding.view(
                            relation.id(),
                            binding.catalog().definingCatalog(relation),
                            inside -> QueryBinder.bind(SqlParser.parseQuery(query), Scope.root(inside))
                                    .computed(inside))
                    .referenced(binding);
            return Source.of(view.rows(), rangeWithOrigins(relation, view.rows().columns()));
        }
        Layout layout = relation.layout();
        Set<Integer> notNull = IntStream.range(0, layout.columns().size())
                .filter(index -> layout.columns().get(index).notNull())
                .boxed()
                .collect(Collectors.toSet());
        var rows = binding.algebra()
                .scan(new StoredRelation(
                        relation.id(), layout.types(), notNull, layout.key(), relation.appendOnly(), past));
        return Source.of(rows, rangeWithOrigins(relation, rows.columns()));
    }

    private Range rangeWithOrigins(Relation relation, List<RexNode> columns) {
        for (int index : relation.layout().visible()) {
            binding.algebra()
                    .setOrigin(
                            columns.get(index),
                            new ColumnOrigin(relation.id(), relation.layout().numberOf(index)));
        }
        return range(relation, columns);
    }
}
