package io.frazil.planner;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.sql.catalog.Catalog;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.QualifiedName;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** Some made-up relations in a session without settings, for planning where there is no database. */
public record SampleCatalog(List<Relation> relations) implements Catalog {
    /** A query of {@link #ONE_TABLE} that reaches most of the planner. */
    static final String QUERY = """
            SELECT a.name, count(*), sum(b.id + 1) FROM sample a JOIN sample b ON a.id = b.id
            WHERE a.at > now() - interval '1 hour' AND a.name <> '' AND a.id IN (SELECT max(id) FROM sample WHERE at = a.at)
            GROUP BY a.name ORDER BY 2 DESC LIMIT 1""";

    private static final Layout LAYOUT = Layout.of(
            List.of(
                    new Field("id", SqlType.INT8),
                    new Field("name", SqlType.TEXT),
                    new Field("at", SqlType.TIMESTAMPTZ)),
            List.of(0));

    static final Catalog ONE_TABLE =
            new SampleCatalog(List.of(new Relation(0, "public", "sample", Relation.Kind.TABLE, LAYOUT, false, null)));

    @Override
    public Optional<Relation> relation(QualifiedName name) {
        return relations.stream()
                .filter(each -> each.name().equals(name.name()))
                .findFirst();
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
        return "";
    }

    @Override
    public String database() {
        return "";
    }

    @Override
    public List<String> searchPath() {
        return List.of("public");
    }

    @Override
    public String version() {
        return "";
    }
}
