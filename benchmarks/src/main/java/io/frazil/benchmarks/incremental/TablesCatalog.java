package io.frazil.benchmarks.incremental;

import io.frazil.sql.catalog.Catalog;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.QualifiedName;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Shows the planner the relations of {@link Tables}. */
final class TablesCatalog implements Catalog {
    @Override
    public Optional<Relation> relation(QualifiedName name) {
        return Stream.of(Tables.FACTS, Tables.EVENTS, Tables.DIMENSIONS)
                .filter(relation -> relation.name().equals(name.name()))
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
        return "frazil";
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
    public Optional<String> setting(String name) {
        return Optional.empty();
    }

    @Override
    public String version() {
        return "Frazil";
    }
}
