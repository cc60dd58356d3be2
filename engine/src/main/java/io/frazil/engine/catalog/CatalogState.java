package io.frazil.engine.catalog;

import static java.util.stream.Collectors.toSet;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.SortKey;
import io.frazil.engine.access.Access;
import io.frazil.engine.access.Securable;
import io.frazil.sql.catalog.Index;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The schemas and relations at one moment. Immutable: a change checks that it can be made and gives a new state. */
public final class CatalogState {
    public static final String DEFAULT_SCHEMA = "public";
    /** What each session may call the schema of its own temporary relations. */
    public static final String TEMPORARY_SCHEMA = "pg_temp";

    /** Identifiers below this are the system's own. */
    public static final long FIRST_USER_ID = 16_384;

    public static final CatalogState EMPTY =
            new CatalogState(Set.of(DEFAULT_SCHEMA), new TreeMap<>(), Set.of(), Comments.NONE, Access.INITIAL);

    private record Name(String schema, String name) {}

    private final Set<String> schemas;
    private final NavigableMap<Long, CatalogEntry> entries;
    private final Set<Long> hidden;
    private final Comments comments;
    private final Access access;
    private final Map<Name, CatalogEntry> byName = new HashMap<>();
    private final Map<Long, List<CatalogEntry>> uniqueIndexes = new HashMap<>();

    private CatalogState(
            Set<String> schemas,
            NavigableMap<Long, CatalogEntry> entries,
            Set<Long> hidden,
            Comments comments,
            Access access) {
        this.access = access.retaining(object -> switch (object.kind()) {
            case SCHEMA -> schemas.contains(object.key());
            case RELATION -> entries.containsKey(object.id());
            default -> true;
        });
        this.comments = comments.retaining(subject ->
                subject.isSchema() ? schemas.contains(subject.schema()) : entries.containsKey(subject.relation()));
        this.schemas = Collections.unmodifiableSet(new TreeSet<>(schemas));
        this.entries = Collections.unmodifiableNavigableMap(entries);
        this.hidden = Set.copyOf(hidden);
        visible().forEach(entry -> byName.put(new Name(entry.schema(), entry.name()), entry));
        for (CatalogEntry entry : visible()) {
            if (entry.body() instanceof Body.Index index && index.uniqueness() != Body.Uniqueness.NONE) {
                uniqueIndexes
                        .computeIfAbsent(index.scan().relation(), table -> new ArrayList<>())
                        .add(entry);
            }
        }
    }

    public Set<String> schemas() {
        return schemas;
    }

    /** All entries, hidden ones too, oldest first. */
    public Collection<CatalogEntry> all() {
        return entries.values();
    }

    public List<CatalogEntry> visible() {
        return entries.values().stream().filter(entry -> !isHidden(entry.id())).toList();
    }

    /** The same, with more entries hidden. */
    public CatalogState showingOnly(Predicate<CatalogEntry> shown) {
        Set<Long> more = new HashSet<>(hidden);
        entries.values().stream().filter(shown.negate()).forEach(entry -> more.add(entry.id()));
        return new CatalogState(schemas, entries, more, comments, access);
    }

    public Set<Long> hidden() {
        return hidden;
    }

    public boolean isHidden(long id) {
        return hidden.contains(id);
    }

    public Optional<CatalogEntry> find(long id) {
        return Optional.ofNullable(entries.get(id));
    }

    public Optional<CatalogEntry> find(String schema, String name) {
        return Optional.ofNullable(byName.get(new Name(schema, name)));
    }

    /** An entry that a statement has already found, unless another transaction has dropped it since. */
    public CatalogEntry get(long id) {
        return find(id).orElseThrow(CatalogState::droppedConcurrently);
    }

    public static SqlException droppedConcurrently() {
        return new SqlException(
                SqlState.SERIALIZATION_FAILURE, "a relation that this transaction uses was dropped concurrently");
    }

    public static SqlException alteredConcurrently(CatalogEntry entry) {
        return new SqlException(
                        SqlState.SERIALIZATION_FAILURE, entry.describe() + " was changed by another transaction")
                .withHint("Run the transaction again.");
    }

    /** The visible indexes of a relation, as the planner sees them. */
    public List<Index> indexesOf(long relation) {
        List<Index> indexes = new ArrayList<>();
        for (CatalogEntry entry : entries.values()) {
            if (entry.body() instanceof Body.Index index
                    && index.scan().relation() == relation
                    && !isHidden(entry.id())) {
                List<Integer> key = index.relationKey();
                indexes.add(new Index(
                        entry.id(),
                        Stream.concat(index.order().stream(), key.stream().map(SortKey::ascending))
                                .toList(),
                        index.scan().columns(),
                        !key.isEmpty() && key.equals(get(relation).layout().key())));
            }
        }
        return indexes;
    }

    /** The visible entries that depend on any of {@code ids}, directly or not, and are not among them. */
    public List<CatalogEntry> dependants(Set<Long> ids) {
        Set<Long> reached = closure(ids);
        return visible().stream()
                .filter(entry -> reached.contains(entry.id()) && !ids.contains(entry.id()))
                .toList();
    }

    /** The visible entries that are {@code wanted}, followed by their {@link #dependants}. */
    public List<CatalogEntry> withDependants(Predicate<CatalogEntry> wanted) {
        List<CatalogEntry> found = visible().stream().filter(wanted).toList();
        Set<Long> ids = found.stream().map(CatalogEntry::id).collect(toSet());
        return Stream.concat(found.stream(), dependants(ids).stream()).toList();
    }

    /** The tables and sources that {@code ids} are computed from, directly or not, or that are among them. */
    public Set<Long> roots(Set<Long> ids) {
        Set<Long> roots = new TreeSet<>();
        for (long id : ids) {
            CatalogEntry entry = get(id);
            roots.addAll(entry.body() instanceof Body.Computed ? roots(entry.inputs()) : Set.of(id));
            entry.body().capturedFrom().ifPresent(captured -> roots.add(captured.source()));
        }
        return roots;
    }

    public Access access() {
        return access;
    }

    public CatalogState withAccess(Access newAccess) {
        return new CatalogState(schemas, entries, hidden, comments, newAccess);
    }

    public Comments comments() {
        return comments;
    }

    public CatalogState withComment(Comments.Comment comment) {
        if (comment.subject().isSchema()) {
            checkSchema(comment.subject().schema());
        } else {
            get(comment.subject().relation());
        }
        return new CatalogState(schemas, entries, hidden, comments.with(List.of(comment)), access);
    }

    /** The visible unique indexes of a table, oldest first. */
    public List<CatalogEntry> uniqueIndexesOf(long table) {
        return uniqueIndexes.getOrDefault(table, List.of());
    }

    /** Whether a schema is the one in which some session keeps its temporary relations. */
    public static boolean isTemporary(String schema) {
        return schema.startsWith(TEMPORARY_SCHEMA + "_");
    }

    /** Removes some schemas with all that they hold. */
    public CatalogState withoutSchemas(Predicate<String> unwanted) {
        CatalogState result = without(entries.values().stream()
                .filter(entry -> unwanted.test(entry.schema()))
                .map(CatalogEntry::id)
                .collect(toSet()));
        for (String schema : schemas) {
            result = unwanted.test(schema) ? result.withoutSchema(schema) : result;
        }
        return result;
    }

    public CatalogState withSchema(String schema) {
        Set<String> more = new HashSet<>(schemas);
        if (!more.add(schema)) {
            throw new SqlException(SqlState.DUPLICATE_SCHEMA, "schema \"" + schema + "\" already exists");
        }
        return new CatalogState(more, entries, hidden, comments, access);
    }

    /** Removes a schema whose relations have been removed. */
    public CatalogState withoutSchema(String schema) {
        Set<String> fewer = new HashSet<>(schemas);
        fewer.remove(schema);
        return new CatalogState(fewer, entries, hidden, comments, access);
    }

    public CatalogState renamingSchema(String schema, String newName) {
        checkSchema(schema);
        CatalogState renamed = withSchema(newName)
                .withComment(new Comments.Comment(
                        Comments.Subject.ofSchema(newName), comments.on(Comments.Subject.ofSchema(schema))));
        renamed = renamed.withAccess(
                access.with(access.acl(Securable.schema(schema)).on(Securable.schema(newName))));
        for (CatalogEntry entry : visible()) {
            if (entry.schema().equals(schema)) {
                renamed = renamed.with(entry.withName(newName, entry.name()));
            }
        }
        return renamed.withoutSchema(schema);
    }

    public CatalogState withHidden(CatalogEntry entry) {
        entry.inputs().forEach(this::get);
        entry.body().capturedFrom().ifPresent(captured -> get(captured.source()));
        Set<Long> more = new HashSet<>(hidden);
        more.add(entry.id());
        return new CatalogState(schemas, including(entry), more, comments, access);
    }

    public CatalogState revealing(long id) {
        return with(get(id));
    }

    /** Adds a visible entry, or replaces the one with its identifier. */
    public CatalogState with(CatalogEntry entry) {
        checkSchema(entry.schema());
        entry.dependencies().stream().filter(id -> id >= FIRST_USER_ID).forEach(this::get);
        if (find(entry.schema(), entry.name())
                .filter(other -> other.id() != entry.id())
                .isPresent()) {
            throw alreadyExists(entry.name());
        }
        Set<Long> fewer = new HashSet<>(hidden);
        fewer.remove(entry.id());
        return new CatalogState(schemas, including(entry), fewer, comments, access);
    }

    /** Removes some entries, if they exist, and all that depend on them. */
    public CatalogState without(Set<Long> ids) {
        Set<Long> removed = closure(ids);
        NavigableMap<Long, CatalogEntry> remaining = new TreeMap<>(entries);
        if (!remaining.keySet().removeAll(removed)) {
            return this;
        }
        return new CatalogState(
                schemas,
                remaining,
                hidden.stream().filter(remaining::containsKey).collect(toSet()),
                comments,
                access);
    }

    public void checkSchema(String schema) {
        if (!schemas.contains(schema)) {
            throw new SqlException(SqlState.INVALID_SCHEMA_NAME, "schema \"" + schema + "\" does not exist");
        }
    }

    public static SqlException alreadyExists(String name) {
        return new SqlException(SqlState.DUPLICATE_TABLE, "relation \"" + name + "\" already exists");
    }

    @SuppressWarnings("ReferenceEquality") // An entry that did not change is the same object.
    public CatalogChange changeFrom(CatalogState earlier) {
        return new CatalogChange(
                schemas,
                entries.values().stream()
                        .filter(entry -> earlier.entries.get(entry.id()) != entry)
                        .toList(),
                earlier.entries.keySet().stream()
                        .filter(id -> !entries.containsKey(id))
                        .collect(toSet()),
                hidden,
                comments.changeFrom(earlier.comments),
                access == earlier.access ? null : access.stored());
    }

    public CatalogState apply(CatalogChange change) {
        NavigableMap<Long, CatalogEntry> changed = new TreeMap<>(entries);
        changed.keySet().removeAll(change.removed());
        change.put().forEach(entry -> changed.put(entry.id(), entry));
        return new CatalogState(
                change.schemas(),
                changed,
                change.hidden(),
                comments.with(change.comments()),
                change.access() == null ? access : new Access(change.access()));
    }

    private NavigableMap<Long, CatalogEntry> including(CatalogEntry entry) {
        NavigableMap<Long, CatalogEntry> more = new TreeMap<>(entries);
        more.put(entry.id(), entry);
        return more;
    }

    /** Inputs count too: a plain view between them and an entry may have been replaced while the entry was hidden. */
    private Set<Long> closure(Set<Long> ids) {
        Set<Long> reached = new HashSet<>(ids);
        for (int before = -1; before != reached.size(); ) {
            before = reached.size();
            for (CatalogEntry entry : entries.values()) {
                if (!Collections.disjoint(reached, entry.dependencies())
                        || !Collections.disjoint(reached, entry.inputs())) {
                    reached.add(entry.id());
                }
            }
        }
        return reached;
    }
}
