package io.frazil.engine.session;

import static java.util.Objects.requireNonNull;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.SortKey;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.catalog.Naming;
import io.frazil.engine.system.SystemCatalog;
import io.frazil.engine.system.inventory.Inventory;
import io.frazil.sql.catalog.Catalog;
import io.frazil.sql.catalog.Index;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.catalog.UniqueKey;
import io.frazil.sql.syntax.QualifiedName;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the names in one statement, and remembers what each meant. */
public final class Names implements Catalog {
    private final SessionState session;
    private final CatalogState state;
    private final CatalogState committed;
    private final CatalogReads reads;
    /** The relation whose stored definition is being bound, in which names mean what they did when it was created. */
    private final @Nullable CatalogEntry within;

    /** While a materialized view is planned again, the zone that it was created in. */
    private final @Nullable ZoneId replanningZone;

    private final boolean checksPrivileges;

    private final Map<Integer, Long> references = new TreeMap<>();

    private final Map<String, Long> resolved = new TreeMap<>();

    Names(SessionState session, CatalogState state, CatalogState committed) {
        this(session, state, committed, new CatalogReads(state), null, null, true);
    }

    private Names(
            SessionState session,
            CatalogState state,
            CatalogState committed,
            CatalogReads reads,
            @Nullable CatalogEntry within,
            @Nullable ZoneId replanningZone,
            boolean checksPrivileges) {
        this.checksPrivileges = checksPrivileges;
        this.replanningZone = replanningZone;
        this.committed = committed;
        this.reads = reads;
        this.session = session;
        this.state = state;
        this.within = within;
    }

    /** These names, for a query that is only defined and not run. */
    public Names withoutPrivileges() {
        return new Names(session, state, committed, reads, within, replanningZone, false);
    }

    /** The names of a view's or a sink's stored query, for looking into it. */
    public Names within(CatalogEntry definition) {
        return new Names(session, state, committed, reads, definition, replanningZone, false);
    }

    /** As {@link #within}, for a new plan that trusts no materialized view to keep its promises. */
    public Names replanning(CatalogEntry definition, ZoneId zone) {
        return new Names(session, state, committed, reads, definition, zone, false);
    }

    /** Whether a plan may rely on a relation's key, and on its being append-only. */
    public boolean trustsPromisesOf(CatalogEntry entry) {
        return replanningZone == null || entry.kind() != Relation.Kind.MATERIALIZED_VIEW;
    }

    /** The relation that the binder has found at each position of the text. */
    public Map<Integer, Long> references() {
        return references;
    }

    /** All that has been asked of the catalog, inside plain views too. */
    public CatalogReads reads() {
        return reads;
    }

    /** What each relation name that the binder has asked for meant. */
    public Map<String, Long> resolved() {
        return resolved;
    }

    public Optional<CatalogEntry> find(QualifiedName name) {
        if (within != null) {
            return meaning(name, within).map(this::entry);
        }
        String schema = name.schema();
        if (schema != null && hasSchema(schema)) {
            String meant = actual(schema);
            reads.needs().add(authority -> authority.requireUsage(meant), session.authority());
        }
        return (schema == null ? effectivePath() : List.of(actual(schema)))
                .stream()
                        .flatMap(candidate -> find(candidate, name.name()).stream())
                        .findFirst();
    }

    String actual(String schema) {
        String own = session.temporarySchema();
        if (CatalogState.isTemporary(schema) && !schema.equals(own)) {
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "cannot access temporary tables of other sessions");
        }
        return own != null && schema.equals(CatalogState.TEMPORARY_SCHEMA) ? own : schema;
    }

    public Optional<CatalogEntry> find(String schema, String name) {
        return SystemCatalog.isSystemSchema(schema)
                ? SystemCatalog.find(schema, name)
                : reads.ask(catalog -> catalog.find(schema, name));
    }

    public CatalogEntry get(QualifiedName name) {
        return find(name)
                .orElseThrow(
                        () -> new SqlException(SqlState.UNDEFINED_TABLE, "relation \"" + name + "\" does not exist"));
    }

    public CatalogEntry entry(long id) {
        return SystemCatalog.find(id)
                .orElseGet(() -> reads.ask(catalog -> catalog.find(id)).orElseThrow(CatalogState::droppedConcurrently));
    }

    public boolean hasSchema(String schema) {
        String meant = actual(schema);
        return SystemCatalog.isSystemSchema(schema)
                || reads.ask(catalog -> catalog.schemas().contains(meant));
    }

    /** The schema in which a new relation of this name is made. */
    public String creationSchema(QualifiedName name) {
        if (name.database() != null && !name.database().equals(database())) {
            throw SqlException.unsupported("a reference to another database").at(name.position());
        }
        String schema = name.schema() != null
                ? name.schema()
                : searchPath().stream()
                        .findFirst()
                        .orElseThrow(() -> new SqlException(
                                SqlState.INVALID_SCHEMA_NAME, "no schema has been selected to create in"));
        if (SystemCatalog.isSystemSchema(schema)) {
            throw new SqlException(SqlState.INSUFFICIENT_PRIVILEGE, "permission denied for schema " + schema);
        }
        if (schema.equals(CatalogState.TEMPORARY_SCHEMA) || CatalogState.isTemporary(schema)) {
            session.needTemporarySchema();
            return actual(schema);
        }
        state.checkSchema(schema);
        return schema;
    }

    private static Optional<Long> meaning(QualifiedName name, CatalogEntry definition) {
        if (definition.body() instanceof Body.PlainView view) {
            return Optional.ofNullable(view.bindings().get(key(name)));
        }
        return definition.dependencies().stream()
                .sorted()
                .filter(id -> {
                    Naming naming = requireNonNull(definition.namings().get(id));
                    return naming.name().equals(name.name())
                            && (name.schema() == null || naming.schema().equals(name.schema()));
                })
                .findFirst();
    }

    private static String key(QualifiedName name) {
        // A name cannot hold NUL, so this is unambiguous.
        return name.schema() == null ? name.name() : name.schema() + '\0' + name.name();
    }

    @Override
    public Optional<Relation> relation(QualifiedName name) {
        Optional<CatalogEntry> found = find(name);
        if (found.isPresent() && found.get().kind() == Relation.Kind.INDEX) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "\"" + name.name() + "\" is an index")
                    .at(name.position());
        }
        if (found.isPresent() && found.get().kind() == Relation.Kind.SEQUENCE) {
            throw SqlException.unsupported("using a sequence as a table").at(name.position());
        }
        found.ifPresent(entry -> resolved.put(key(name), entry.id()));
        found.ifPresent(entry -> references.put(name.position(), entry.id()));
        return found.map(entry -> within == null
                ? entry.relation()
                : requireNonNull(within.namings().get(entry.id())).applyTo(entry.relation(), trustsPromisesOf(entry)));
    }

    @Override
    public List<Index> indexes(long relation) {
        if (!state.find(relation)
                .map(CatalogEntry::storage)
                .equals(committed.find(relation).map(CatalogEntry::storage))) {
            // This transaction has replaced the view, and its indexes follow only at the commit. The plan is for now
            // alone.
            reads.ask(catalog -> catalog);
            return List.of();
        }
        return reads.ask(catalog -> catalog.indexesOf(relation));
    }

    @Override
    public boolean hasHistory(long relation) {
        Body body = entry(relation).body();
        return body instanceof Body.IcebergSink || body instanceof Body.IcebergSource;
    }

    @Override
    public List<UniqueKey> uniqueKeys(long table) {
        return reads.ask(catalog -> catalog.uniqueIndexesOf(table)).stream()
                .map(index -> new UniqueKey(
                        index.id(),
                        index.name(),
                        ((Body.Index) index.body())
                                .order().stream().map(SortKey::column).toList()))
                .toList();
    }

    @Override
    public Catalog definingCatalog(Relation view) {
        return new Names(session, state, committed, reads, entry(view.id()), replanningZone, checksPrivileges);
    }

    /** Inside a plain view, it is the view's owner who needs it. */
    @Override
    public void require(Privilege privilege, long relation) {
        if (checksPrivileges) {
            CatalogEntry entry = entry(relation);
            CatalogEntry view = within;
            reads.needs()
                    .add(
                            authority -> (view == null
                                            ? authority
                                            : authority.as(authority.acl(view).owner()))
                                    .require(privilege, entry),
                            session.authority());
        }
    }

    @Override
    public ZoneId zone() {
        return replanningZone != null ? replanningZone : session.settings().zone();
    }

    @Override
    public String user() {
        return session.user();
    }

    @Override
    public String sessionUser() {
        return session.settings().get(Setting.SESSION_AUTHORIZATION);
    }

    @Override
    public String database() {
        return session.database();
    }

    @Override
    public List<String> searchPath() {
        return session.settings().searchPath().stream()
                .map(schema -> schema.equals("$user") ? user() : actual(schema))
                .filter(schema -> hasSchema(schema) && mayUse(schema))
                .distinct()
                .toList();
    }

    /** A plan holds only while the path skips the same schemas. */
    private boolean mayUse(String schema) {
        boolean usable = session.authority().mayUse(schema);
        reads.needs().addFact(authority -> authority.mayUse(schema) == usable);
        return usable;
    }

    /** The search path, after the session's temporary schema and {@code pg_catalog} unless it gives those other places. */
    List<String> effectivePath() {
        List<String> path = searchPath();
        return Stream.concat(
                        Stream.concat(Stream.ofNullable(session.temporarySchema()), Stream.of(Inventory.PG_CATALOG))
                                .filter(schema -> !path.contains(schema)),
                        path.stream())
                .toList();
    }

    @Override
    public String version() {
        return "PostgreSQL " + session.settings().get(Setting.SERVER_VERSION) + " (Frazil)";
    }
}
