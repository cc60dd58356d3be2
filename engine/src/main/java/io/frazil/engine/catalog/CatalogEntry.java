package io.frazil.engine.catalog;

import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Scan;
import io.frazil.core.type.SqlType;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Relation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A relation.
 *
 * @param statement the text that created it
 * @param dependencies the relations that its definition names
 * @param namings for itself and each dependency, the names with which {@code statement} was written
 * @param storage the owner of its rows and state in the store: its identifier, or that of the view that replaced it
 * @param changeRetention how long its changes are kept for subscribers, if that has been set
 */
public record CatalogEntry(
        long id,
        String schema,
        String name,
        Layout layout,
        String statement,
        Set<Long> dependencies,
        Body body,
        Map<Long, Naming> namings,
        long storage,
        @Nullable Duration changeRetention) {

    public static CatalogEntry of(
            long id, String schema, String name, Layout layout, String statement, Set<Long> dependencies, Body body) {
        return new CatalogEntry(id, schema, name, layout, statement, dependencies, body, Map.of(), id, null);
    }

    public Relation.Kind kind() {
        return body.kind();
    }

    /** The relation as the binder sees it. */
    public Relation relation() {
        String query = body instanceof Body.PlainView view ? view.query() : null;
        Layout promised = body.connector().isPresent() ? withoutNotNull() : layout;
        return new Relation(id, schema, name, kind(), promised, body.appendOnly(), query);
    }

    /** No plan relies on NOT NULL where records are checked by it, so that it can be dropped to let more of them in. */
    private Layout withoutNotNull() {
        return layout.withColumns(IntStream.range(0, layout.columns().size())
                .mapToObj(index ->
                        layout.columns().get(index).withNotNull(layout.key().contains(index)))
                .toList());
    }

    /** The relations whose changes it is computed from, which are never plain views. */
    public Set<Long> inputs() {
        return body instanceof Body.Computed computed ? computed.plan().relations() : Set.of();
    }

    /** Whether a column that was visible in an earlier state of this relation still is, with the same type. */
    public boolean keepsColumn(int index, SqlType type) {
        return index < layout.columns().size()
                && layout.columns().get(index).type().equals(type)
                && !layout.columns().get(index).isDropped();
    }

    /** Whether it still has the columns that a scan was planned with. */
    public boolean serves(Scan scan) {
        return IntStream.range(0, scan.columns().size())
                .allMatch(i -> keepsColumn(scan.columns().get(i), scan.types().get(i)));
    }

    /** Whether no column has been added, dropped or given another type since {@code earlier}. */
    public boolean hasColumnsOf(CatalogEntry earlier) {
        return layout.types().equals(earlier.layout.types()) && layout.visible().equals(earlier.layout.visible());
    }

    public CatalogEntry withBody(Body newBody) {
        return new CatalogEntry(
                id, schema, name, layout, statement, dependencies, newBody, namings, storage, changeRetention);
    }

    /** Only for a source or a table. */
    public CatalogEntry withConnector(Body.Source connector) {
        return withBody(((Body.Root) body).withConnector(connector));
    }

    /** Throws if it is neither a sink that delivers rows nor a relation that reads records. */
    public CatalogEntry withPaused(boolean paused) {
        Optional<Body.Source> connector = body.connector();
        if (connector.isPresent()) {
            return withConnector(connector.get().withPaused(paused));
        }
        if (body instanceof Body.CaptureSource source) {
            return withBody(new Body.CaptureSource(source.definition(), paused));
        }
        if (body instanceof Body.IcebergSink sink) {
            return withBody(sink.withPaused(paused));
        }
        if (body instanceof Body.KafkaSink sink) {
            return withBody(sink.withPaused(paused));
        }
        throw SqlException.unsupported("pausing or resuming " + describe())
                .withHint(
                        "A source, a table with a connector, or a sink that writes to Iceberg or Kafka, can be paused.");
    }

    public CatalogEntry withLayout(Layout newLayout) {
        return new CatalogEntry(
                id, schema, name, newLayout, statement, dependencies, body, namings, storage, changeRetention);
    }

    public CatalogEntry withName(String newSchema, String newName) {
        return new CatalogEntry(
                id, newSchema, newName, layout, statement, dependencies, body, namings, storage, changeRetention);
    }

    public CatalogEntry withChangeRetention(@Nullable Duration retention) {
        return new CatalogEntry(id, schema, name, layout, statement, dependencies, body, namings, storage, retention);
    }

    /** Records the present names of this relation and of its dependencies. */
    public CatalogEntry withNamings(LongFunction<CatalogEntry> entries) {
        Map<Long, Naming> present = new TreeMap<>();
        dependencies.forEach(dependency -> present.put(dependency, Naming.of(entries.apply(dependency))));
        present.put(id, Naming.of(this));
        return new CatalogEntry(
                id, schema, name, layout, statement, dependencies, body, present, storage, changeRetention);
    }

    /** Says that {@code statement} no longer defines this source or table, though no name or type may have changed. */
    public CatalogEntry withStatementOutdated() {
        Map<Long, Naming> marked = new TreeMap<>(namings);
        marked.put(id, new Naming(schema, name, List.of()));
        return new CatalogEntry(
                id, schema, name, layout, statement, dependencies, body, marked, storage, changeRetention);
    }

    /** This definition and its storage, under the identifier and the name of another relation. */
    public CatalogEntry inPlaceOf(CatalogEntry old) {
        Map<Long, Naming> moved = new TreeMap<>(namings);
        moved.put(old.id, moved.remove(id));
        Duration retention = changeRetention != null ? changeRetention : old.changeRetention;
        return new CatalogEntry(
                old.id, old.schema, old.name, layout, statement, dependencies, body, moved, storage, retention);
    }

    /** The name, with its schema unless that is the default one. */
    public String displayName() {
        return schema.equals(CatalogState.DEFAULT_SCHEMA) ? name : schema + "." + name;
    }

    /** The kind and name, as messages spell them. */
    public String describe() {
        return kind().noun() + " " + displayName();
    }
}
