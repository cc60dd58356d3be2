package io.frazil.planner;

import io.frazil.core.plan.Plan;
import io.frazil.functions.library.Library;
import io.frazil.sql.binder.Binder;
import io.frazil.sql.catalog.Catalog;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Modification;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.Sourced;
import io.frazil.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;

/** The tables that the planner's tests query, and ways to plan over them. */
final class Shop {
    private static final String SCHEMA = """
            CREATE TABLE customers (id int PRIMARY KEY, name text NOT NULL, region text, credit numeric(10,2), expires timestamptz);
            CREATE TABLE orders (id bigint PRIMARY KEY, customer int, amount numeric(10,2), quantity int, day date, tags text[]);
            CREATE TABLE lines (order_id bigint, position int, product int, price numeric(10,2), PRIMARY KEY (order_id, position));
            CREATE TABLE settings (minimum numeric);
            CREATE TABLE clicks (customer int, page text, at timestamptz, local_at timestamp, millis bigint) APPEND ONLY;
            CREATE TABLE scans (depot int, parcel STRUCT<id bigint, grams int, sender STRUCT<city text>>) APPEND ONLY""";

    private final Planner planner = new Planner(Library.registry());
    private final List<Relation> relations = new ArrayList<>();
    private final Catalog catalog = new SampleCatalog(relations);

    Shop() {
        for (Sourced<Statement> statement : SqlParser.parse(SCHEMA)) {
            Definition.CreateTable table = (Definition.CreateTable) statement.tree();
            String name = table.name().name();
            Layout layout = new Binder(Library.registry(), catalog, List.of()).table(name, table.elements());
            relations.add(new Relation(
                    relations.size(), "public", name, Relation.Kind.TABLE, layout, table.appendOnly(), null));
        }
    }

    Plan view(String sql) {
        return planner.view((Query) parse(sql), catalog).body().plan();
    }

    Plan adHoc(String sql) {
        return parse(sql) instanceof Modification modification
                ? planner.modification(modification, catalog, List.of()).body().rows()
                : planner.query((Query) parse(sql), catalog, List.of()).body().plan();
    }

    Relation byId(long id) {
        return relations.get(Math.toIntExact(id));
    }

    private static Statement parse(String sql) {
        return SqlParser.parse(sql).get(0).tree();
    }
}
