package io.frazil.engine.authority;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.access.Acl;
import io.frazil.engine.access.NamedSecret;
import io.frazil.engine.access.Rights;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Securable;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.Topics;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.catalog.Relation;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** One role's rights over one catalog. Each {@code require} method throws unless the role may. Immutable. */
public record Authority(CatalogState catalog, Rights rights) {
    public static Authority of(CatalogState catalog, long role) {
        return new Authority(catalog, catalog.access().rightsOf(role));
    }

    public Authority as(long role) {
        return of(catalog, role);
    }

    public boolean isSuperuser() {
        return rights.isSuperuser();
    }

    /** An index has the owner of its relation. */
    public static Securable securable(CatalogEntry entry) {
        return Securable.relation(
                entry.body() instanceof Body.Index index ? index.scan().relation() : entry.id());
    }

    public static Securable securable(Topic topic) {
        return Securable.topic(topic.id().toString());
    }

    public Acl acl(CatalogEntry entry) {
        return catalog.access().acl(securable(entry));
    }

    public void require(Privilege privilege, CatalogEntry entry) {
        if (isSuperuser()) {
            return;
        }
        if (!rights.has(privilege, securable(entry))) {
            throw denied(entry);
        }
        if (privilege == Privilege.SELECT && entry.kind() != Relation.Kind.VIEW) {
            requireLawfulInputs(entry);
        }
    }

    /** For what tells only of a relation's definition. */
    public void requireAny(CatalogEntry entry) {
        if (!rights.hasAny(securable(entry))) {
            throw denied(entry);
        }
    }

    /** A relation that is kept up to date would otherwise go on showing what its definer may no longer read. */
    private void requireLawfulInputs(CatalogEntry entry) {
        forbiddenInput(entry).ifPresent(input -> {
            throw denied(entry).withDetail("It reads " + input + " on behalf of a role that no longer may.");
        });
    }

    /** Whether the role on whose behalf a relation is kept up to date may still read its inputs and write its topic. */
    public boolean mayRun(CatalogEntry entry, Topics topics) {
        Rights definer = catalog.access().rightsOf(acl(entry).definer());
        return forbiddenInput(entry).isEmpty()
                && entry.body()
                        .ownTopic()
                        .filter(name -> entry.body() instanceof Body.Sink)
                        .flatMap(topics::find)
                        .map(topic -> definer.has(Privilege.INSERT, securable(topic)))
                        .orElse(true);
    }

    /** Names something that a relation reads, directly or not, on behalf of a role that may not. */
    private Optional<String> forbiddenInput(CatalogEntry entry) {
        return forbiddenInput(entry, new HashSet<>());
    }

    private Optional<String> forbiddenInput(CatalogEntry entry, Set<Long> seen) {
        Acl acl = acl(entry);
        Rights reader = catalog.access().rightsOf(entry.kind() == Relation.Kind.VIEW ? acl.owner() : acl.definer());
        if (reader.isSuperuser() || !seen.add(entry.id())) {
            return Optional.empty();
        }
        Body.Source source = entry.body().connector().orElse(null);
        if (source != null
                && source.ownTopic().isPresent()
                && !reader.has(Privilege.SELECT, Securable.topic(source.origin().topicId()))) {
            return Optional.of("topic " + source.definition().topic());
        }
        return entry.dependencies().stream()
                .flatMap(id -> catalog.find(id).stream())
                .flatMap(input -> reader.has(Privilege.SELECT, securable(input))
                        ? forbiddenInput(input, seen).stream()
                        : Optional.of(input.describe()).stream())
                .findFirst();
    }

    /** Whether a SELECT from a relation would be allowed. */
    public boolean mayRead(CatalogEntry entry) {
        return isSuperuser()
                || (mayUse(entry.schema())
                        && rights.has(Privilege.SELECT, securable(entry))
                        && forbiddenInput(entry).isEmpty());
    }

    /** Whether the state and the errors of a relation may be shown. */
    public boolean maySee(CatalogEntry entry) {
        return mayRead(entry) || rights.owns(securable(entry));
    }

    /** What a view could not use are rows of its inputs, or of theirs, so those must be readable too. */
    public boolean maySeeDeadLettersOf(long relation) {
        return isSuperuser() || mayReadAllBehind(relation, new HashSet<>());
    }

    /** An error that reading a relation has raised, without the failing row unless the role may see such rows. */
    public SqlException shown(SqlException error, long relation) {
        return maySeeDeadLettersOf(relation) ? error : error.withDetail(null);
    }

    private boolean mayReadAllBehind(long relation, Set<Long> seen) {
        return !seen.add(relation)
                || catalog.find(relation)
                        .filter(this::mayRead)
                        .filter(entry -> entry.inputs().stream().allMatch(input -> mayReadAllBehind(input, seen)))
                        .isPresent();
    }

    public void requireOwner(CatalogEntry entry) {
        requireOwner(securable(entry), noun(entry) + " " + entry.name());
    }

    /** {@code what} is the kind and the name of the object. */
    public void requireOwner(Securable object, String what) {
        if (!rights.owns(object)) {
            throw refusal("must be owner of " + what);
        }
    }

    /** A session can name no temporary schema but its own. */
    public boolean mayUse(String schema) {
        return CatalogState.isTemporary(schema) || rights.has(Privilege.USAGE, Securable.schema(schema));
    }

    public void requireUsage(String schema) {
        if (!mayUse(schema)) {
            throw refusal("permission denied for schema " + schema);
        }
    }

    public void requireCreate(String schema) {
        if (!CatalogState.isTemporary(schema)) {
            require(Privilege.CREATE, Securable.schema(schema), schema);
        } else if (!rights.has(Privilege.TEMPORARY, Securable.DATABASE)) {
            throw refusal("permission denied to create temporary tables in database \"frazil\"");
        }
    }

    /** For making a schema or a topic. */
    public void requireCreateInDatabase() {
        require(Privilege.CREATE, Securable.DATABASE, "frazil");
    }

    public void requireUsage(NamedSecret secret) {
        require(Privilege.USAGE, Securable.secret(secret.id()), secret.name());
    }

    public void require(Privilege privilege, Securable object, String name) {
        if (!rights.has(privilege, object)) {
            throw refusal("permission denied for " + object.kind().noun() + " " + name);
        }
    }

    /** {@code action} completes "permission denied to". */
    public void requireOutside(String action) {
        if (!rights.hasPrivilegesOf(Role.REACH_OUTSIDE)) {
            throw refusal("permission denied to " + action)
                    .withDetail(
                            "Only superusers and members of pg_reach_outside may name files and other hosts, or make secrets.");
        }
    }

    public void requireSuperuser(String action) {
        if (!isSuperuser()) {
            throw refusal("must be superuser to " + action);
        }
    }

    public static SqlException refusal(String message) {
        return new SqlException(SqlState.INSUFFICIENT_PRIVILEGE, message);
    }

    public static SqlException denied(CatalogEntry entry) {
        return refusal("permission denied for " + noun(entry) + " " + entry.name());
    }

    private static String noun(CatalogEntry entry) {
        return entry.kind() == Relation.Kind.SYSTEM ? "table" : entry.kind().noun();
    }
}
