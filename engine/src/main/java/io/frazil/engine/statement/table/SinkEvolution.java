package io.frazil.engine.statement.table;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.iceberg.SinkDefinition;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.FromItem;
import io.frazil.sql.syntax.GroupBy;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.QueryBody;
import io.frazil.sql.syntax.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Carries a relation's new and renamed columns on to the Iceberg sinks that select {@code *} from it. Such a sink only
 * filters and projects, so it has no state, and its plan can be given another column between two epochs.
 *
 * @param rewritesRows whether the rows that the relation already has are given values for a new column
 */
record SinkEvolution(CatalogEntry before, CatalogEntry after, boolean rewritesRows) {
    /** Whether a sink must be told of the rows that a new column's default changes, to stay equal to its query. */
    static boolean hasUpsertFollower(CatalogEntry relation, CatalogState catalog) {
        return followers(relation, catalog)
                .anyMatch(sink -> ((Body.IcebergSink) sink.body()).definition().isUpsert());
    }

    /** The catalog in which every sink that can follow the change has. One that cannot stays as it is. */
    CatalogState apply(CatalogState catalog) {
        return apply(catalog, notice -> {});
    }

    /** Tells of the sinks that cannot follow, and of new columns that are rounded. */
    void warn(CatalogState catalog, Consumer<Notice> notices) {
        apply(catalog, notices);
    }

    private CatalogState apply(CatalogState catalog, Consumer<Notice> notices) {
        if (hasSilentDefault() && hasUpsertFollower(before, catalog)) {
            throw CatalogState.alteredConcurrently(before);
        }
        CatalogState evolved = catalog;
        for (CatalogEntry sink : followers(before, catalog).toList()) {
            try {
                evolved = evolved.with(follow(sink, notices));
            } catch (SqlException e) {
                notices.accept(Notice.warning(e.state(), sink.describe() + " keeps its columns: " + e.getMessage()));
            }
        }
        return evolved;
    }

    private boolean hasSilentDefault() {
        return after.layout().columns().size() > before.layout().columns().size()
                && after.body() instanceof Body.Table table
                && !table.added().get(table.added().size() - 1).isNull();
    }

    private CatalogEntry follow(CatalogEntry sink, Consumer<Notice> notices) {
        Body.IcebergSink body = (Body.IcebergSink) sink.body();
        Plan plan = body.plan();
        PlanNode root = plan.root();
        List<Field> columns = new ArrayList<>(body.definition().columns());
        for (int i = 0; i < columns.size(); i++) {
            int origin = origin(root, i);
            Field column = columns.get(i);
            if (origin >= 0 && before.layout().columns().get(origin).name().equals(column.name())) {
                columns.set(i, new Field(after.layout().columns().get(origin).name(), column.type()));
            }
        }
        for (int index : after.layout().visible()) {
            if (index >= before.layout().columns().size()) {
                if (rewritesRows && plan.appendOnly() && !body.definition().isUpsert()) {
                    throw SqlException.unsupported("changing the rows that an append-only sink has written");
                }
                ColumnDefinition added = after.layout().columns().get(index);
                columns.add(new Field(added.name(), added.type()));
                root = withColumn(root, index, added.type());
            }
        }
        if (columns.equals(body.definition().columns())) {
            return sink;
        }
        SinkDefinition definition = body.definition().withColumns(columns, notices);
        Plan wider = new Plan(root, plan.zone(), plan.keyed(), plan.key(), plan.appendOnly(), plan.watermarks());
        return sink.withLayout(Layout.of(definition.columns(), sink.layout().key()))
                .withBody(new Body.IcebergSink(wider, definition, body.paused()));
    }

    private static Stream<CatalogEntry> followers(CatalogEntry relation, CatalogState catalog) {
        return catalog.all().stream()
                .filter(entry -> entry.body() instanceof Body.IcebergSink sink
                        && entry.dependencies().equals(Set.of(relation.id()))
                        && entry.inputs().equals(entry.dependencies())
                        && isChain(sink.plan().root())
                        && selectsStar(entry.statement()));
    }

    private static boolean isChain(PlanNode node) {
        return node instanceof Scan
                || ((node instanceof Project || node instanceof Filter)
                        && isChain(node.inputs().get(0)));
    }

    private static boolean selectsStar(String statement) {
        Query query = ((Definition.CreateSink) SqlParser.parse(statement).get(0).tree())
                .query()
                .tree();
        return query.isBare()
                && query.body() instanceof QueryBody.Select select
                && !select.distinct()
                && select.groupBy().equals(GroupBy.NONE)
                && select.items().stream().anyMatch(item -> item.value() instanceof Reference.AllColumns)
                && select.from().size() == 1
                && select.from().get(0) instanceof FromItem.Table table
                && (table.alias() == null || table.alias().columns().isEmpty());
    }

    /** The relation's column that a column of the chain is a copy of, or -1. */
    private static int origin(PlanNode node, int column) {
        if (node instanceof Scan scan) {
            return scan.columns().get(column);
        }
        if (node instanceof Project project) {
            return project.expressions().get(column) instanceof Expression.Input input
                    ? origin(project.input(), input.index())
                    : -1;
        }
        return origin(node.inputs().get(0), column);
    }

    /** The chain with one more of the relation's columns, at the end of each node's. */
    private static PlanNode withColumn(PlanNode node, int column, SqlType type) {
        if (node instanceof Scan scan) {
            return new Scan(scan.relation(), append(scan.columns(), column), append(scan.types(), type));
        }
        PlanNode input = withColumn(node.inputs().get(0), column, type);
        return node instanceof Filter filter
                ? new Filter(input, filter.condition())
                : new Project(
                        input,
                        append(
                                node.expressions(),
                                new Expression.Input(input.types().size() - 1, type)));
    }

    private static <T> List<T> append(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
