package io.frazil.engine.catalog;

import static java.util.Objects.requireNonNullElse;

import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.SortKey;
import io.frazil.core.value.Datum;
import io.frazil.iceberg.SinkDefinition;
import io.frazil.iceberg.source.SourceTable;
import io.frazil.kafka.cdc.CaptureDefinition;
import io.frazil.kafka.cdc.CapturedTable;
import io.frazil.kafka.sink.TopicSinkDefinition;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import io.frazil.sql.catalog.Relation;
import io.frazil.store.IndexLayout;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is particular to each kind of relation. The names of these records and their components are a file format. */
public sealed interface Body {
    Relation.Kind kind();

    /** Whether the relation never loses a row. */
    default boolean appendOnly() {
        return false;
    }

    /** The columns that have watermarks. */
    default Set<Integer> watermarked() {
        return Set.of();
    }

    /** The one of Frazil's own topics that the relation reads or writes, which cannot be dropped before it. */
    default Optional<String> ownTopic() {
        return Optional.empty();
    }

    /** What reads a topic into the relation: a source itself, or the connector of a table. */
    default Optional<Source> connector() {
        return Optional.empty();
    }

    /** Where the rows of a table come from, if it follows one of another database. */
    default Optional<Captured> capturedFrom() {
        return Optional.empty();
    }

    /** A relation whose rows come from outside. */
    sealed interface Root extends Body {
        @Nullable
        EventTime eventTime();

        Root withConnector(Source connector);

        @Override
        default Set<Integer> watermarked() {
            EventTime time = eventTime();
            return time == null ? Set.of() : Set.of(time.column());
        }
    }

    /**
     * How a source computes columns, each from the others by their places.
     *
     * @param offsetColumn a hidden column that format 1 gave such a source, and that nothing reads; or -1
     */
    record Generated(Map<Integer, Expression> expressions, int offsetColumn) {}

    /**
     * A table.
     *
     * @param added for each column that ALTER has added, its value in the rows that were stored before
     * @param source its connector, whose columns are the table's, place by place
     */
    record Table(
            boolean appendOnly,
            @Nullable EventTime eventTime,
            List<Datum> added,
            @Nullable Source source,
            @Nullable Captured captured)
            implements Root {
        public static Table capturing(Captured captured) {
            return new Table(false, null, List.of(), null, captured);
        }

        @Override
        public Optional<Captured> capturedFrom() {
            return Optional.ofNullable(captured);
        }

        public static Table of(boolean appendOnly, @Nullable EventTime eventTime) {
            return new Table(appendOnly, eventTime, List.of(), null, null);
        }

        @Override
        public Optional<Source> connector() {
            return Optional.ofNullable(source);
        }

        @Override
        public Optional<String> ownTopic() {
            return connector().flatMap(Source::ownTopic);
        }

        @Override
        public Table withConnector(Source connector) {
            return new Table(appendOnly, eventTime, added, connector, captured);
        }

        public Table withAppendOnly(boolean nowAppendOnly) {
            return new Table(nowAppendOnly, eventTime, added, source, captured);
        }

        public Table withAdded(Datum value) {
            return new Table(
                    appendOnly,
                    eventTime,
                    Stream.concat(added.stream(), Stream.of(value)).toList(),
                    source,
                    captured);
        }

        @Override
        public Relation.Kind kind() {
            return Relation.Kind.TABLE;
        }
    }

    /**
     * A source, which takes no new records while it is {@code paused}.
     *
     * @param replays how often its dead letters have been replayed. They are in the epoch in which this rises
     */
    record Source(
            SourceDefinition definition,
            SourceOrigin origin,
            boolean paused,
            @Nullable EventTime eventTime,
            @Nullable Generated generated,
            RowRules rules,
            long replays)
            implements Root {
        public Source {
            // A source that was stored before there were any.
            rules = requireNonNullElse(rules, RowRules.NONE);
        }

        /** What computes each generated column. */
        public Map<Integer, Expression> expressions() {
            return generated == null ? Map.of() : generated.expressions();
        }

        public Source withExpressions(@Nullable Generated newGenerated, RowRules newRules) {
            return new Source(definition, origin, paused, eventTime, newGenerated, newRules, replays);
        }

        public Source replayedOnceMore() {
            return new Source(definition, origin, paused, eventTime, generated, rules, replays + 1);
        }

        @Override
        public Optional<Source> connector() {
            return Optional.of(this);
        }

        @Override
        public Source withConnector(Source connector) {
            return connector;
        }

        public Source withColumns(List<SourceColumn> columns) {
            return withDefinition(definition.withColumns(columns));
        }

        public Source withDefinition(SourceDefinition altered) {
            return new Source(altered, origin, paused, eventTime, generated, rules, replays);
        }

        public Source withPaused(boolean nowPaused) {
            return new Source(definition, origin, nowPaused, eventTime, generated, rules, replays);
        }

        @Override
        public Relation.Kind kind() {
            return Relation.Kind.SOURCE;
        }

        @Override
        public Optional<String> ownTopic() {
            return definition.bootstrapServers() == null ? Optional.of(definition.topic()) : Optional.empty();
        }

        @Override
        public boolean appendOnly() {
            return true;
        }
    }

    /** A source that captures the changes of a PostgreSQL database for its tables, unless it is {@code paused}. */
    record CaptureSource(CaptureDefinition definition, boolean paused) implements Body {
        @Override
        public Relation.Kind kind() {
            return Relation.Kind.SOURCE;
        }
    }

    /**
     * How a table follows one of the database that a {@link CaptureSource} reads.
     *
     * @param expressions what computes each generated column
     */
    record Captured(long source, CapturedTable table, Map<Integer, Expression> expressions, RowRules rules) {}

    /** A source whose rows lie in an Iceberg table that another engine writes. */
    record IcebergSource(SourceTable table) implements Body {
        @Override
        public Relation.Kind kind() {
            return Relation.Kind.SOURCE;
        }
    }

    /**
     * A plain view.
     *
     * @param bindings what each relation name in the query, as written, meant when the view was created
     */
    record PlainView(String query, Map<String, Long> bindings) implements Body {
        @Override
        public Relation.Kind kind() {
            return Relation.Kind.VIEW;
        }
    }

    /**
     * What CREATE SEQUENCE makes. Its only column has the sequence.
     *
     * @param ownerColumn the column that owns it, in the table that is its dependency; or -1
     */
    record FreeSequence(int ownerColumn) implements Body {
        @Override
        public Relation.Kind kind() {
            return Relation.Kind.SEQUENCE;
        }
    }

    /** A relation that a stored plan keeps up to date. */
    sealed interface Computed extends Body {
        Plan plan();

        @Override
        default Set<Integer> watermarked() {
            return plan().watermarks().keySet();
        }
    }

    /** A materialized view, whose failing rows go to the dead letters if it {@code skipsErrors}. */
    record MaterializedView(Plan plan, boolean skipsErrors) implements Computed {
        @Override
        public Relation.Kind kind() {
            return Relation.Kind.MATERIALIZED_VIEW;
        }

        @Override
        public boolean appendOnly() {
            return plan.appendOnly();
        }
    }

    /**
     * An index, whose plan is a scan of the columns that it holds.
     *
     * @param order the columns of the relation that it was declared on
     * @param relationKey the relation's key when the index was made, which breaks ties and leads to the rest of a row
     */
    record Index(Plan plan, List<SortKey> order, List<Integer> relationKey, Uniqueness uniqueness) implements Computed {
        public IndexLayout layout() {
            return new IndexLayout(scan().columns(), scan().types(), order, relationKey);
        }

        /** The columns that it holds besides those that it is ordered by, unless it has to hold all. */
        public List<Integer> included() {
            return scan().columns().stream()
                    .filter(column -> !relationKey.isEmpty() && !relationKey.contains(column))
                    .filter(column -> order.stream().noneMatch(key -> key.column() == column))
                    .toList();
        }

        public Scan scan() {
            return (Scan) plan.root();
        }

        @Override
        public Relation.Kind kind() {
            return Relation.Kind.INDEX;
        }
    }

    /** Whether an index keeps two rows of its table from having the same values, and as what it was declared. */
    enum Uniqueness {
        NONE,
        INDEX,
        CONSTRAINT,
        /** A primary key that was added later, so that rows are still stored by their row ids. */
        PRIMARY_KEY;

        public boolean isConstraint() {
            return this == CONSTRAINT || this == PRIMARY_KEY;
        }
    }

    /** A sink, with one record for each connector. */
    sealed interface Sink extends Computed {
        @Override
        default Relation.Kind kind() {
            return Relation.Kind.SINK;
        }

        default boolean paused() {
            return false;
        }

        /** The same sink, unless it is of a kind that has nothing to pause. */
        default Sink withPaused(boolean nowPaused) {
            return this;
        }
    }

    /** A sink that discards its rows. */
    record BlackholeSink(Plan plan) implements Sink {}

    /** A sink to Iceberg, which spools its rows but commits none while it is {@code paused}. */
    record IcebergSink(Plan plan, SinkDefinition definition, boolean paused) implements Sink {
        @Override
        public Sink withPaused(boolean nowPaused) {
            return new IcebergSink(plan, definition, nowPaused);
        }

        @Override
        public boolean appendOnly() {
            return !definition.isUpsert();
        }
    }

    /** A sink to Kafka, which spools its messages but sends none while it is {@code paused}. */
    record KafkaSink(Plan plan, TopicSinkDefinition definition, boolean paused) implements Sink {
        @Override
        public Sink withPaused(boolean nowPaused) {
            return new KafkaSink(plan, definition, nowPaused);
        }

        @Override
        public Optional<String> ownTopic() {
            return definition.target().brokers() == null
                    ? Optional.of(definition.target().topic())
                    : Optional.empty();
        }
    }

    /** A relation that Frazil itself fills. It is never stored in the catalog. */
    record SystemView() implements Body {
        @Override
        public Relation.Kind kind() {
            return Relation.Kind.SYSTEM;
        }
    }
}
