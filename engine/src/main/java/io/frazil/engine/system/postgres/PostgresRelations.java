package io.frazil.engine.system.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lists the declarations. */
public final class PostgresRelations {
    private PostgresRelations() {}

    public static List<Declaration<?>> all() {
        return Stream.of(
                        RelationCatalogs.all(),
                        RelationViews.all(),
                        SequenceCatalogs.all(),
                        DependencyCatalogs.all(),
                        TypeCatalogs.all(),
                        FunctionCatalogs.all(),
                        ServerCatalogs.all(),
                        RoleCatalogs.all(),
                        SessionViews.all(),
                        InformationTables.all(),
                        InformationConstraints.all(),
                        InformationObjects.all(),
                        empty())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Declaration<?>> empty() {
        String text;
        try {
            text = Resources.toString(Resources.getResource(PostgresRelations.class, "empty-relations.txt"), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<Declaration<?>> declarations = new ArrayList<>();
        for (String line : text.replace("\n    ", " ")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList()) {
            List<String> parts = Splitter.on(' ').limit(3).splitToList(line);
            long oid = Long.parseLong(parts.get(0));
            String name = parts.get(1);
            Declaration<Object> declaration = name.startsWith("pg_")
                    ? Declaration.catalog(oid, name, inventory -> Stream.empty())
                    : Declaration.information(oid, name, inventory -> Stream.empty());
            declarations.add(declaration.nulls(parts.get(2)));
        }
        return declarations;
    }
}
