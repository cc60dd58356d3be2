package io.frazil.engine.statement;

import io.frazil.engine.access.NamedSecret;
import io.frazil.engine.access.Rights;
import io.frazil.engine.access.Securable;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.Lookup;
import io.frazil.engine.statement.topic.TopicStatements;
import io.frazil.engine.system.SystemCatalog;
import io.frazil.kafka.topic.Topic;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.Inspection;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** SHOW of the catalog's objects, and DESCRIBE. */
final class Descriptions {
    private Descriptions() {}

    static Command show(Inspection.ShowObjects statement) {
        return Listing.shown(List.of("name"), (execution, rows) -> {
            Rights rights = execution.authority().rights();
            Stream<String> names = switch (statement.kind()) {
                case TOPIC ->
                    execution.services().topics().list().stream()
                            .filter(topic -> rights.hasAny(Authority.securable(topic)))
                            .map(Topic::name);
                case SECRET ->
                    execution.catalog().access().secrets().stream()
                            .filter(secret -> rights.hasAny(Securable.secret(secret.id())))
                            .map(NamedSecret::name);
                case SCHEMA ->
                    Stream.concat(
                            execution.catalog().schemas().stream(),
                            SystemCatalog.entries().stream().map(CatalogEntry::schema));
                default -> relations(statement, execution);
            };
            names.distinct().sorted().forEach(rows::add);
        });
    }

    private static Stream<String> relations(Inspection.ShowObjects statement, Execution execution) {
        Relation.Kind kind = Lookup.relationKind(statement.kind());
        Name schema = statement.schema();
        if (schema != null && !execution.names().hasSchema(schema.text())) {
            execution.catalog().checkSchema(schema.text());
        }
        List<String> schemas = schema == null ? execution.names().searchPath() : List.of(schema.text());
        return Stream.concat(execution.catalog().visible().stream(), SystemCatalog.entries().stream())
                .filter(entry -> schemas.contains(entry.schema()))
                .filter(entry -> kind == (entry.kind() == Relation.Kind.SYSTEM ? Relation.Kind.VIEW : entry.kind()))
                .map(CatalogEntry::name);
    }

    static Command showCreate(Inspection.ShowCreate statement) {
        if (statement.kind() == ObjectKind.TOPIC) {
            return Listing.shown(
                    List.of("name", "statement"),
                    (execution, rows) -> TopicStatements.find(statement.name(), false, execution)
                            .ifPresent(topic ->
                                    rows.add(topic.name(), TopicStatements.createStatement(topic, execution))));
        }
        return Listing.shown(
                List.of("name", "statement"),
                (execution, rows) -> Lookup.find(statement.kind(), statement.name(), false, execution)
                        .ifPresent(entry -> rows.add(entry.displayName(), CreateStatements.of(entry, execution))));
    }

    static Command describe(Inspection.Describe statement) {
        return new Listing("DESCRIBE", List.of("name", "type", "details"), List.of(), (execution, rows) -> {
            Layout layout = execution.names().get(statement.name()).layout();
            for (int index = 0; index < layout.columns().size(); index++) {
                ColumnDefinition column = layout.columns().get(index);
                if (!column.hidden()) {
                    rows.add(
                            column.name(),
                            column.type().toString(),
                            details(column, layout.key().contains(index)));
                }
            }
        });
    }

    private static String details(ColumnDefinition column, boolean inKey) {
        List<String> details = new ArrayList<>();
        if (inKey) {
            details.add("key");
        }
        if (column.notNull()) {
            details.add("not null");
        }
        if (column.defaultValue() != null) {
            details.add("default " + column.defaultValue());
        }
        if (column.generated() != null) {
            details.add("generated as " + column.generated());
        }
        return String.join(", ", details);
    }
}
