package io.frazil.engine.statement.table;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.EventTime;
import io.frazil.engine.catalog.RowRules;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.NewRelation;
import io.frazil.engine.statement.relation.SqlText;
import io.frazil.kafka.source.ChangeFormat;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import io.frazil.sql.binder.BoundWatermark;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.TableElement;
import io.frazil.sql.syntax.TypeName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks one CREATE SOURCE, or one CREATE TABLE with a connector, and makes its entry of the catalog. */
final class NewSource {
    private static final String PAUSED = "paused";
    private static final String IDLE_TIMEOUT = "watermark.idle_timeout";
    private static final String MAX_FUTURE = "watermark.max_future";
    private static final Duration DEFAULT_IDLE_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration DEFAULT_MAX_FUTURE = Duration.ofHours(1);
    private static final Duration LONGEST = Duration.ofDays(3_660_000);

    private final List<TableElement> elements;
    private final Definition.Connection connection;
    private final SchemaColumns schema;
    private final List<SourceColumn> included;
    private final Execution execution;
    private final Options options;

    /** Takes the {@code options} of the connection that are not the relation's own. */
    NewSource(List<TableElement> declared, Definition.Connection connection, Options options, Execution execution) {
        this.connection = connection;
        this.options = options;
        this.execution = execution;
        schema = new SchemaColumns(declared, connection, execution);
        included = connection.includes().stream().map(this::column).toList();
        // An INCLUDE column is bound as if it were declared last, so that keys and expressions can name it.
        Layout ofIncluded = Layout.of(
                included.stream()
                        .map(column -> new Field(column.name(), column.type()))
                        .toList(),
                List.of());
        elements = Stream.concat(schema.elements().stream(), SqlText.parseElements(ofIncluded).stream())
                .toList();
    }

    CatalogEntry source(NewRelation relation) {
        Layout layout = execution.binder().source(relation.name(), elements);
        SourceDefinition definition = schema.applyTo(define(layout));
        if (definition.changes().kind() != ChangeFormat.Kind.PLAIN) {
            throw SqlException.unsupported("FORMAT " + definition.changes().kind() + " on a source")
                    .withHint("A source only appends. Use CREATE TABLE with a primary key.");
        }
        return relation.entry(layout, Set.of(), connector(definition, layout, eventTime(layout)));
    }

    CatalogEntry table(NewRelation relation, boolean appendOnly) {
        Layout layout = execution.binder().table(relation.name(), elements);
        SourceDefinition definition =
                schema.applyTo(define(layout)).keyedBy(layout.keyName() == null ? List.of() : layout.key());
        if (appendOnly && definition.changes().kind() != ChangeFormat.Kind.PLAIN) {
            throw new SqlException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "a table with FORMAT " + definition.changes().kind() + " cannot be APPEND ONLY");
        }
        if (elements.stream().anyMatch(TableElement.Unique.class::isInstance)) {
            throw Constraints.uniqueWithConnector();
        }
        EventTime eventTime = eventTime(layout);
        Tables.checkMayHaveWatermark(eventTime, appendOnly);
        return relation.entry(
                layout,
                Set.of(),
                Body.Table.of(appendOnly, eventTime).withConnector(connector(definition, layout, eventTime)));
    }

    /** The topic is looked for last, so that a statement that is refused creates none. */
    private Body.Source connector(SourceDefinition definition, Layout layout, @Nullable EventTime eventTime) {
        boolean paused = options.flag(PAUSED).orElse(false);
        Body.Generated generated = Connectors.generated(layout, execution);
        RowRules rules = Connectors.rules(layout, execution);
        SourceOrigin origin = execution
                .session()
                .awaitRemote(() -> execution.services().resources().feeds().locate(definition));
        return new Body.Source(definition, origin, paused, eventTime, generated, rules, 0);
    }

    private SourceColumn column(Definition.Include include) {
        Name alias = include.alias();
        TypeName type = include.type();
        return SourceColumn.included(
                include.part().text(),
                include.header(),
                type == null ? null : execution.binder().type(type),
                alias == null ? null : alias.text());
    }

    private SourceDefinition define(Layout layout) {
        List<SourceColumn> columns = new ArrayList<>(
                layout.columns().stream().map(Connectors::declared).toList());
        int declared = layout.visible().size() - included.size();
        for (int index = 0; index < included.size(); index++) {
            columns.set(declared + index, included.get(index));
        }
        Map<String, String> ofWatermark = new LinkedHashMap<>(options.values());
        ofWatermark.keySet().removeIf(key -> !key.startsWith("watermark"));
        new Options(ofWatermark).check(List.of(IDLE_TIMEOUT, MAX_FUTURE), List.of());
        Options ofConnector = options.without(PAUSED).without(IDLE_TIMEOUT).without(MAX_FUTURE);
        Definition.Format format = connection.format();
        return format == null
                ? SourceDefinition.of(columns, ofConnector, null, null, Options.NONE)
                : SourceDefinition.of(
                        columns, ofConnector, format.format(), format.encoding(), execution.options(format.options()));
    }

    private @Nullable EventTime eventTime(Layout layout) {
        Optional<Duration> idle = options.duration(IDLE_TIMEOUT, Duration.ofSeconds(1), LONGEST);
        Optional<Duration> future = options.duration(MAX_FUTURE, Duration.ZERO, LONGEST);
        Optional<BoundWatermark> watermark = execution.binder().watermark(elements, layout);
        if (watermark.isEmpty() && (idle.isPresent() || future.isPresent())) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "option \"" + (idle.isPresent() ? IDLE_TIMEOUT : MAX_FUTURE) + "\" needs a WATERMARK clause");
        }
        return watermark
                .map(clause -> new EventTime(
                        clause.column(),
                        clause.delay(),
                        TimeUnit.MICROSECONDS.convert(idle.orElse(DEFAULT_IDLE_TIMEOUT)),
                        TimeUnit.MICROSECONDS.convert(future.orElse(DEFAULT_MAX_FUTURE))))
                .orElse(null);
    }
}
