package io.frazil.engine.access;

import io.frazil.engine.access.Role.Attribute;
import io.frazil.sql.catalog.Privilege;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.OptionalLong;
import java.util.Set;

/** What one role may do under one {@link Access}, by PostgreSQL's rules. Immutable. */
public final class Rights {
    private final Access access;
    private final long role;
    private final boolean superuser;

    /** Itself, and the roles whose privileges it has without asking. */
    private final Set<Long> inherited = new LinkedHashSet<>();

    /** Itself, and the roles that it may become. */
    private final Set<Long> memberships = new LinkedHashSet<>();

    Rights(Access access, long role) {
        this.access = access;
        this.role = role;
        superuser = has(Attribute.SUPERUSER);
        collect(role, true, inherited);
        collect(role, false, memberships);
        if (role == Role.PUBLIC || !inherited.isEmpty()) {
            inherited.add(Role.PUBLIC);
        }
    }

    private void collect(long first, boolean onlyInherited, Set<Long> found) {
        Deque<Long> waiting = new ArrayDeque<>(Set.of(first));
        while (!waiting.isEmpty()) {
            access.findRole(waiting.remove())
                    .filter(next -> found.add(next.id()) && (!onlyInherited || next.has(Attribute.INHERIT)))
                    .ifPresent(next -> waiting.addAll(next.groups().keySet()));
        }
    }

    public long role() {
        return role;
    }

    public boolean isSuperuser() {
        return superuser;
    }

    /** Attributes are never inherited. */
    public boolean has(Attribute attribute) {
        return access.findRole(role).filter(own -> own.has(attribute)).isPresent();
    }

    public boolean hasPrivilegesOf(long other) {
        return superuser || inherited.contains(other);
    }

    public boolean mayBecome(long other) {
        return superuser || belongsTo(other);
    }

    /** As {@link #mayBecome}, but a superuser is no exception. */
    public boolean belongsTo(long other) {
        return memberships.contains(other);
    }

    /** Whether it may grant a role to others. */
    public boolean administers(long other) {
        return superuser
                || memberships.stream().anyMatch(id -> access.role(id).groups().getOrDefault(other, false));
    }

    public boolean owns(Securable object) {
        return superuser || inherited.contains(access.acl(object).owner());
    }

    public boolean has(Privilege privilege, Securable object) {
        return superuser
                || isImplied(privilege, object)
                || access.acl(object).grants().stream()
                        .anyMatch(grant -> grant.privilege() == privilege && inherited.contains(grant.grantee()));
    }

    public boolean hasAny(Securable object) {
        return owns(object) || object.kind().privileges().stream().anyMatch(privilege -> has(privilege, object));
    }

    private boolean isImplied(Privilege privilege, Securable object) {
        return switch (privilege) {
            case SELECT -> inherited.contains(Role.READ_ALL_DATA);
            case INSERT, UPDATE, DELETE -> inherited.contains(Role.WRITE_ALL_DATA);
            case USAGE ->
                object.kind() == Securable.Kind.SCHEMA
                        && (inherited.contains(Role.READ_ALL_DATA) || inherited.contains(Role.WRITE_ALL_DATA));
            default -> false;
        };
    }

    /** The role in whose name it can grant and revoke a privilege, if there is one. */
    public OptionalLong grantor(Privilege privilege, Securable object) {
        Acl acl = access.acl(object);
        return owns(object)
                ? OptionalLong.of(acl.owner())
                : inherited.stream()
                        .mapToLong(Long::longValue)
                        .filter(id -> acl.grants().stream()
                                .anyMatch(grant ->
                                        grant.grantee() == id && grant.privilege() == privilege && grant.grantable()))
                        .findFirst();
    }
}
