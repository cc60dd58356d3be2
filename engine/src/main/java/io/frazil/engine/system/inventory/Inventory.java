package io.frazil.engine.system.inventory;

import com.google.common.base.Suppliers;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.catalog.Comments;
import io.frazil.engine.pipeline.DeadLetters;
import io.frazil.engine.pipeline.Moment;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.text.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** All the objects that one run of one query can see. It serves one thread at a time. */
public final class Inventory {

    public static final String PG_CATALOG = "pg_catalog";

    private static final List<NamedObject> SYSTEM_SCHEMAS = List.of(
            new NamedObject(Oids.PG_CATALOG, PG_CATALOG),
            new NamedObject(13_000, "information_schema"),
            new NamedObject(8000, DeadLetters.SCHEMA));

    private final CatalogState catalog;
    private final Moment moment;
    private final FunctionRegistry functions;
    private final SessionFacts session;
    private final List<String> path;
    private final List<NamedObject> schemas = new ArrayList<>(SYSTEM_SCHEMAS);
    private final Supplier<Relations> relations;
    private final Supplier<ListedRoles> roles;

    public Inventory(
            CatalogState catalog,
            List<CatalogEntry> systemEntries,
            Moment moment,
            FunctionRegistry functions,
            SessionFacts session) {
        this.catalog = catalog;
        this.moment = moment;
        this.functions = functions;
        this.session = session;
        path = session.effectivePath();
        roles = Suppliers.memoize(
                () -> new ListedRoles(session.authority().catalog().access(), session));
        Oids oids = new Oids();
        for (String schema : catalog.schemas()) {
            schemas.add(new NamedObject(
                    schema.equals(CatalogState.DEFAULT_SCHEMA) ? Oids.PUBLIC : oids.derive("schema " + schema),
                    schema));
        }
        relations = Suppliers.memoize(() -> new Relations(
                Stream.concat(systemEntries.stream(), catalog.visible().stream())
                        .toList(),
                schemas));
    }

    public static boolean isSystemSchema(String schema) {
        return NamedObject.find(SYSTEM_SCHEMAS, schema).isPresent();
    }

    public CatalogState catalog() {
        return catalog;
    }

    public Moment moment() {
        return moment;
    }

    public SessionFacts session() {
        return session;
    }

    public FunctionRegistry functions() {
        return functions;
    }

    public List<NamedObject> schemas() {
        return schemas;
    }

    public ListedRoles roles() {
        return roles.get();
    }

    public long ownerOf(ListedRelation relation) {
        return roles().ownerOf(Authority.securable(relation.entry()));
    }

    public Relations relations() {
        return relations.get();
    }

    public Routines routines() {
        return Routines.of(functions);
    }

    public Sizes sizes() {
        return new Sizes(moment);
    }

    /** The relation that a name without a schema means. */
    public Optional<ListedRelation> search(String name) {
        return path.stream()
                .flatMap(schema -> relations().find(schema, name).stream())
                .findFirst();
    }

    public boolean isVisible(ListedRelation relation) {
        return search(relation.name())
                .filter(found -> found.oid() == relation.oid())
                .isPresent();
    }

    /** The name of a relation in SQL, with its schema if it would not be found without. */
    public String shortName(ListedRelation relation) {
        return isVisible(relation) ? Quoting.identifier(relation.name()) : relation.qualifiedName();
    }

    public Stream<Description> descriptions() {
        Stream<Description> comments = catalog.comments().all().stream().map(comment -> {
            Comments.Subject subject = comment.subject();
            return subject.isSchema()
                    ? new Description(
                            Oids.PG_NAMESPACE,
                            NamedObject.find(schemas, subject.schema())
                                    .orElseThrow()
                                    .oid(),
                            0,
                            comment.text())
                    : new Description(Oids.PG_CLASS, subject.relation(), subject.column(), comment.text());
        });
        return Stream.concat(
                comments,
                Stream.concat(routines().functions(), routines().operators())
                        .filter(routine -> !routine.description().isEmpty())
                        .map(routine -> new Description(
                                routine.isOperator() ? Oids.PG_OPERATOR : Oids.PG_PROC,
                                routine.oid(),
                                0,
                                routine.description())));
    }
}
