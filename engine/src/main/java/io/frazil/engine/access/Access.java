package io.frazil.engine.access;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.Verifier;
import io.frazil.sql.catalog.Privilege;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The roles, privileges and secrets at one moment. An object that it does not list is the administrator's. Immutable. */
public final class Access {
    public static final Access INITIAL = new Access(new Stored("", List.of(), List.of(), List.of()));

    /** Relations with lower identifiers are the system's own. */
    private static final long FIRST_USER_RELATION = 16_384;

    /** {@code pg_authid} and {@code pg_shadow}. */
    private static final Set<Long> PRIVATE_SYSTEM_RELATIONS = Set.of(1260L, 12_005L);

    private static final Set<String> SHARED_SCHEMAS =
            Set.of("public", "pg_catalog", "information_schema", "frazil_catalog");

    private final String seed;
    private final Map<Long, Role> roles = new TreeMap<>();
    private final Map<Securable, Acl> acls = new LinkedHashMap<>();
    private final Map<String, NamedSecret> secrets = new TreeMap<>();
    private final Map<Long, Rights> rights = new ConcurrentHashMap<>();

    /**
     * The form in which journals and checkpoints hold it.
     *
     * @param seed a random value for decoys and tokens, which is empty until a role has a password
     */
    public record Stored(String seed, List<Role> roles, List<Acl> acls, List<NamedSecret> secrets) {
        @Override
        public String toString() {
            return "Access";
        }
    }

    public Access(Stored stored) {
        seed = stored.seed.isEmpty() && stored.roles.stream().anyMatch(role -> role.password() != null)
                ? Verifier.nonce()
                : stored.seed;
        Role.BUILT_IN.forEach(role -> roles.put(role.id(), role));
        stored.roles.forEach(role -> roles.put(role.id(), role));
        stored.acls.forEach(acl -> acls.put(acl.object(), acl));
        stored.secrets.forEach(secret -> secrets.put(secret.name(), secret));
    }

    public Stored stored() {
        return new Stored(seed, List.copyOf(roles.values()), List.copyOf(acls.values()), List.copyOf(secrets.values()));
    }

    /** Edits a copy before anyone else sees it. */
    private Access edited(Consumer<Access> edit) {
        Access copy = new Access(stored());
        edit.accept(copy);
        return new Access(copy.stored());
    }

    public String seed() {
        return seed;
    }

    public Collection<Role> roles() {
        return List.copyOf(roles.values());
    }

    public Optional<Role> findRole(long id) {
        return Optional.ofNullable(roles.get(id));
    }

    public Optional<Role> findRole(String name) {
        return roles.values().stream().filter(role -> role.name().equals(name)).findFirst();
    }

    public Role role(String name) {
        return findRole(name).orElseThrow(() -> missing("role", name));
    }

    /** A role that a statement has already found, unless another transaction has dropped it since. */
    public Role role(long id) {
        return findRole(id)
                .orElseThrow(
                        () -> new SqlException(SqlState.UNDEFINED_OBJECT, "role " + id + " was concurrently dropped"));
    }

    public Access with(Role role) {
        if (findRole(role.name()).filter(other -> other.id() != role.id()).isPresent()) {
            throw new SqlException(SqlState.DUPLICATE_OBJECT, "role \"" + role.name() + "\" already exists");
        }
        role.groups().keySet().forEach(this::role);
        return edited(copy -> copy.roles.put(role.id(), role));
    }

    /** Whatever the role still has a part in becomes the administrator's. */
    public Access withoutRole(long id) {
        return edited(copy -> {
            copy.roles.remove(id);
            copy.acls.values().removeIf(acl -> acl.mentions(id));
            copy.roles.replaceAll((key, role) -> role.leaving(id));
            copy.acls.replaceAll((object, acl) -> acl.definer() == id ? acl.withOwner(acl.owner(), acl.owner()) : acl);
        });
    }

    /** What a role may do. One that has been dropped may do nothing. */
    public Rights rightsOf(long role) {
        return rights.computeIfAbsent(role, id -> new Rights(this, id));
    }

    /** Those that differ from the default. */
    public Collection<Acl> acls() {
        return List.copyOf(acls.values());
    }

    public boolean lists(Securable object) {
        return acls.containsKey(object);
    }

    public Acl acl(Securable object) {
        Acl listed = acls.get(object);
        if (listed != null) {
            return listed;
        }
        if (object.kind() == Securable.Kind.DATABASE) {
            return Acl.shared(object, Privilege.TEMPORARY, Privilege.CONNECT);
        }
        if (object.kind() == Securable.Kind.SCHEMA && SHARED_SCHEMAS.contains(object.key())) {
            return Acl.shared(object, Privilege.USAGE);
        }
        return isSystemRelation(object) && !PRIVATE_SYSTEM_RELATIONS.contains(object.id())
                ? Acl.shared(object, Privilege.SELECT)
                : Acl.ownedBy(object, Role.ADMINISTRATOR);
    }

    private static boolean isSystemRelation(Securable object) {
        return object.kind() == Securable.Kind.RELATION && object.id() >= 0 && object.id() < FIRST_USER_RELATION;
    }

    public Access with(Acl acl) {
        return with(List.of(acl));
    }

    public Access with(List<Acl> changed) {
        for (Acl acl : changed) {
            role(acl.owner());
            acl.grants().stream()
                    .filter(grant -> grant.grantee() != Role.PUBLIC)
                    .forEach(grant -> role(grant.grantee()));
        }
        return edited(copy -> changed.forEach(acl -> copy.acls.put(acl.object(), acl)));
    }

    /** Forgets the objects that no longer exist. The system's own always do. */
    public Access retaining(Predicate<Securable> exists) {
        Predicate<Securable> kept = object -> isSystemRelation(object)
                || (object.kind() == Securable.Kind.SCHEMA
                        && SHARED_SCHEMAS.contains(object.key())
                        && !object.key().equals("public"))
                || exists.test(object);
        return acls.keySet().stream().allMatch(kept)
                ? this
                : edited(copy -> copy.acls.keySet().removeIf(kept.negate()));
    }

    public Collection<NamedSecret> secrets() {
        return List.copyOf(secrets.values());
    }

    public Optional<NamedSecret> findSecret(String name) {
        return Optional.ofNullable(secrets.get(name));
    }

    public NamedSecret secret(String name) {
        return findSecret(name).orElseThrow(() -> missing("secret", name));
    }

    public Access with(NamedSecret secret) {
        return edited(copy -> copy.secrets.put(secret.name(), secret));
    }

    public Access withoutSecret(String name) {
        Securable dropped = Securable.secret(secret(name).id());
        return edited(copy -> {
            copy.secrets.remove(name);
            copy.acls.remove(dropped);
        });
    }

    private static SqlException missing(String noun, String name) {
        return new SqlException(SqlState.UNDEFINED_OBJECT, noun + " \"" + name + "\" does not exist");
    }
}
