package io.frazil.engine.statement;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.EventTime;
import io.frazil.engine.session.Execution;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import io.frazil.sql.binder.Binder;
import io.frazil.sql.binder.BoundWatermark;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.TypeName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Checks one CREATE SOURCE, and makes its entry of the catalog. */
final class NewSource {
    private static final String PAUSED = "paused";
    private static final String IDLE_TIMEOUT = "watermark.idle_timeout";
    private static final String MAX_FUTURE = "watermark.max_future";
    private static final Duration DEFAULT_IDLE_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration DEFAULT_MAX_FUTURE = Duration.ofHours(1);
    private static final Duration LONGEST = Duration.ofDays(3_660_000);
    private static final SourceColumn RECORD_OFFSET = SourceColumn.included("offset", null, null, "_record_offset");

    private final Definition.CreateSource statement;
    private final Execution execution;
    private final Options options;
    private final SchemaColumns schema;

    NewSource(Definition.CreateSource statement, Execution execution) {
        this.statement = statement;
        this.execution = execution;
        options = execution.options(statement.connection().options());
        schema = new SchemaColumns(statement.elements(), statement.connection(), execution);
    }

    CatalogEntry entry(NewRelation relation) {
        List<SourceColumn> included =
                statement.connection().includes().stream().map(this::column).toList();
        List<Field> includedFields = included.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList();
        List<ColumnDefinition> columns = new ArrayList<>(execution
                .binder()
                .sourceColumns(schema.elements(), includedFields)
                .columns());
        List<SourceColumn> decoded = new ArrayList<>();
        columns.forEach(column -> decoded.add(declared(column)));
        decoded.addAll(included);
        includedFields.forEach(field -> columns.add(ColumnDefinition.of(field)));

        boolean generates = columns.stream().anyMatch(NewSource::isComputed);
        if (generates) {
            decoded.add(RECORD_OFFSET);
            columns.add(new ColumnDefinition(RECORD_OFFSET.name(), RECORD_OFFSET.type(), false, true, null, null));
        }
        SourceDefinition definition = schema.applyTo(define(decoded));
        Layout layout = new Layout(List.copyOf(columns), List.of(), null, List.of());
        boolean paused = options.flag(PAUSED).orElse(false);
        EventTime eventTime = eventTime(layout);
        Body.Generated generated = generates ? generated(layout) : null;
        SourceOrigin origin = execution.services().resources().feeds().locate(definition);
        return relation.entry(layout, Set.of(), new Body.Source(definition, origin, paused, eventTime, generated));
    }

    /** Processing time is the record's timestamp, which is the same for every view and on replay. */
    private static SourceColumn declared(ColumnDefinition column) {
        if (isComputed(column)) {
            return SourceColumn.computed(column.name(), column.type());
        }
        return Binder.isProcessingTime(column)
                ? SourceColumn.included("timestamp", null, null, column.name())
                : SourceColumn.declared(column.name(), column.type(), false);
    }

    private static boolean isComputed(ColumnDefinition column) {
        return column.generated() != null && !Binder.isProcessingTime(column);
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

    private SourceDefinition define(List<SourceColumn> columns) {
        Map<String, String> ofWatermark = new LinkedHashMap<>(options.values());
        ofWatermark.keySet().removeIf(key -> !key.startsWith("watermark"));
        new Options(ofWatermark).check(List.of(IDLE_TIMEOUT, MAX_FUTURE), List.of());
        Options ofConnector = options.without(PAUSED).without(IDLE_TIMEOUT).without(MAX_FUTURE);
        Definition.Format format = statement.connection().format();
        return format == null
                ? SourceDefinition.of(columns, ofConnector, null, null, Options.NONE)
                : SourceDefinition.of(
                        columns, ofConnector, format.format(), format.encoding(), execution.options(format.options()));
    }

    private @Nullable EventTime eventTime(Layout layout) {
        Optional<Duration> idle = options.duration(IDLE_TIMEOUT, Duration.ofSeconds(1), LONGEST);
        Optional<Duration> future = options.duration(MAX_FUTURE, Duration.ZERO, LONGEST);
        Optional<BoundWatermark> watermark = execution.binder().watermark(statement.elements(), layout);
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

    private Body.Generated generated(Layout layout) {
        Map<Integer, Expression> expressions = new TreeMap<>();
        for (int column = 0; column < layout.columns().size(); column++) {
            if (isComputed(layout.columns().get(column))) {
                expressions.put(column, execution.services().planner().generated(layout, column, execution.names()));
            }
        }
        return new Body.Generated(expressions, layout.columns().size() - 1);
    }
}
