package io.frazil.engine.statement.table;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.kafka.format.RegisteredSchema;
import io.frazil.kafka.source.RegistrySubject;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.sql.syntax.Alteration;
import java.util.List;
import java.util.Optional;

/** REFRESH SCHEMA: adds a column for each new field of the registry's newest schema. No other column changes. */
public final class SchemaRefresh {
    private SchemaRefresh() {}

    public static void run(CatalogEntry entry, Execution execution) {
        SourceDefinition definition =
                entry.body().connector().map(Body.Source::definition).orElse(null);
        Optional<RegistrySubject> subject = definition == null
                ? Optional.empty()
                : RegistrySubject.of(definition.topic(), definition.encode(), definition.encodeOptions());
        if (definition == null || subject.isEmpty()) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, entry.describe() + " has no schema registry")
                    .withHint("Use ADD COLUMN.");
        }
        execution.releaseMoment();
        RegisteredSchema newest =
                SchemaColumns.latest(subject.get(), execution).orElseThrow(() -> SchemaColumns.noSchema(subject.get()));
        List<Field> fields = subject.get()
                .fieldsOf(
                        newest, SchemaColumns.pathOf(definition.changes().kind().name()));
        execution.edit(catalog -> catalog.with(withSchema(catalog.get(entry.id()), newest)));
        for (Field field : fields) {
            Optional<Field> read = definition.valueFields().stream()
                    .filter(column -> column.name().equalsIgnoreCase(field.name()))
                    .findFirst();
            if (read.isEmpty()) {
                execution.releaseMoment();
                new ColumnAddition(execution.catalog().get(entry.id()), execution)
                        .add(new Alteration.AddColumn(List.of(SchemaColumns.column(field)), true));
            } else if (!read.get().type().equals(field.type())) {
                execution
                        .session()
                        .notice(Notice.of("field \"" + field.name() + "\" is " + field.type()
                                + " in the schema, and its column stays "
                                + read.get().type()));
            }
        }
    }

    private static CatalogEntry withSchema(CatalogEntry entry, RegisteredSchema schema) {
        Body.Source source = entry.body().connector().orElseThrow();
        return entry.withConnector(source.withDefinition(source.definition().withSchema(schema)));
    }
}
