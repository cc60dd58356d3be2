package io.frazil.engine.statement.table;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.SqlText;
import io.frazil.kafka.format.RegisteredSchema;
import io.frazil.kafka.source.RegistrySubject;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.TableElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The columns that a new source or connector table takes from the newest schema in its registry, if it has one. */
final class SchemaColumns {
    private final List<TableElement> written;
    private final Execution execution;
    private final List<String> path;
    private final Optional<RegistrySubject> subject;
    private final Optional<RegisteredSchema> schema;

    /** Asks the registry. Its subject may be missing if the statement declares the columns. */
    SchemaColumns(List<TableElement> written, Definition.Connection connection, Execution execution) {
        this.written = written;
        this.execution = execution;
        Definition.Format format = connection.format();
        path = pathOf(format == null ? "" : format.format());
        subject = format == null
                ? Optional.empty()
                : execution
                        .options(connection.options())
                        .text("topic")
                        .flatMap(topic ->
                                RegistrySubject.of(topic, format.encoding(), execution.options(format.options())));
        schema = subject.flatMap(found -> latest(found, execution));
    }

    /** The fields that lead to the row in a record of a FORMAT. */
    static List<String> pathOf(String format) {
        return format.equalsIgnoreCase("debezium") ? List.of("after") : List.of();
    }

    static Optional<RegisteredSchema> latest(RegistrySubject subject, Execution execution) {
        return execution.session().awaitRemote(subject::latest);
    }

    static SqlException noSchema(RegistrySubject subject) {
        return new SqlException(
                SqlState.UNDEFINED_OBJECT, "the schema registry has no subject \"" + subject.name() + "\"");
    }

    static TableElement.Column column(Field field) {
        if (!Name.truncated(field.name()).equals(field.name())) {
            throw new SqlException(
                            SqlState.NAME_TOO_LONG, "field \"" + field.name() + "\" has too long a name for a column")
                    .withHint("Declare the columns that you need.");
        }
        return new TableElement.Column(
                new Name(field.name(), 0),
                SqlParser.parseType(SqlText.type(field.type())),
                false,
                null,
                null,
                null,
                null);
    }

    /** The statement's elements, with the schema's other fields in place of {@code *}, or first if it declares none. */
    List<TableElement> elements() {
        List<TableElement.Column> declared = written.stream()
                .filter(TableElement.Column.class::isInstance)
                .map(TableElement.Column.class::cast)
                .toList();
        int wildcard = IntStream.range(0, written.size())
                .filter(index -> written.get(index) instanceof TableElement.Wildcard)
                .findFirst()
                .orElse(-1);
        if (subject.isEmpty() || (wildcard < 0 && declared.stream().anyMatch(column -> column.generated() == null))) {
            return written;
        }
        RegisteredSchema newest = schema.orElseThrow(
                () -> noSchema(subject.get()).withHint("Register a schema first, or declare the columns."));
        List<TableElement> elements = new ArrayList<>(written);
        elements.removeIf(TableElement.Wildcard.class::isInstance);
        elements.addAll(
                Math.max(wildcard, 0),
                subject.get().fieldsOf(newest, path).stream()
                        .filter(field -> declared.stream()
                                .noneMatch(column -> column.name().text().equalsIgnoreCase(field.name())))
                        .map(SchemaColumns::column)
                        .toList());
        return elements;
    }

    /** Gives a definition the schema, and checks its columns against it. */
    SourceDefinition applyTo(SourceDefinition definition) {
        if (schema.isEmpty()) {
            return definition;
        }
        for (String name : subject.orElseThrow().check(definition.valueFields(), schema.get(), path)) {
            execution
                    .session()
                    .notice(Notice.of("schema " + schema.get().id() + " has no field for column \"" + name
                            + "\", which is NULL in records that lack one"));
        }
        return definition.withSchema(schema.get());
    }
}
