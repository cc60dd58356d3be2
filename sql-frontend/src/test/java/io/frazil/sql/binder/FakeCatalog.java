package io.frazil.sql.binder;

import io.frazil.core.type.SqlType;
import io.frazil.functions.library.Library;
import io.frazil.sql.catalog.Catalog;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Modification;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables and plain views of one schema, made from SQL. */
final class FakeCatalog implements Catalog {
    private final Map<String, Relation> relations = new HashMap<>();

    FakeCatalog(String definitions) {
        SqlParser.parse(definitions).forEach(statement -> run(statement.tree()));
    }

    Binder binder(SqlType... parameterTypes) {
        return new Binder(Library.registry(), this, List.of(parameterTypes));
    }

    static Statement parse(String sql) {
        return SqlParser.parse(sql).get(0).tree();
    }

    /** Binds a query or a change, or adds a relation. */
    Bound<?> run(Statement statement) {
        if (statement instanceof Definition.CreateTable table) {
            add(table.name(), Relation.Kind.TABLE, binder().table(table.name().name(), table.elements()), null);
            return null;
        }
        if (statement instanceof Definition.CreateView view) {
            Bound<BoundQuery> query = binder().query(view.query().tree());
            Layout layout = Layout.of(Binder.renamed(query.body().fields(), view.columns()), List.of());
            add(view.name(), Relation.Kind.VIEW, layout, view.query().text());
            return query;
        }
        return statement instanceof Query query
                ? binder().query(query)
                : binder().modification((Modification) statement);
    }

    private void add(QualifiedName name, Relation.Kind kind, Layout layout, String query) {
        relations.put(name.name(), new Relation(relations.size(), "public", name.name(), kind, layout, false, query));
    }

    @Override
    public Optional<Relation> relation(QualifiedName name) {
        return Optional.ofNullable(relations.get(name.name()));
    }

    @Override
    public Catalog definingCatalog(Relation view) {
        return this;
    }

    @Override
    public ZoneId zone() {
        return ZoneOffset.UTC;
    }

    @Override
    public String user() {
        return "ada";
    }

    @Override
    public String database() {
        return "frazil";
    }

    @Override
    public List<String> searchPath() {
        return List.of("public");
    }

    @Override
    public String version() {
        return "test";
    }
}
