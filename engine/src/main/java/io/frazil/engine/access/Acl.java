package io.frazil.engine.access;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.catalog.Privilege;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The owner of an object, and the privileges on it.
 *
 * @param definer whose rights a source, materialized view or sink reads its inputs with: its creator, or whoever last
 *     gave it another owner
 * @param explicit whether anything was ever granted or revoked, without which PostgreSQL's catalogs show no privileges
 */
public record Acl(Securable object, long owner, long definer, List<Grant> grants, boolean explicit) {
    /** One privilege of one role, which may pass it on if it is {@code grantable}. */
    public record Grant(long grantee, long grantor, Privilege privilege, boolean grantable) {
        boolean isSameAs(Grant other) {
            return grantee == other.grantee && grantor == other.grantor && privilege == other.privilege;
        }
    }

    /** A new object, on which its owner alone has all privileges. */
    public static Acl ownedBy(Securable object, long owner) {
        return new Acl(
                object,
                owner,
                owner,
                object.kind().privileges().stream()
                        .map(privilege -> new Grant(owner, owner, privilege, false))
                        .toList(),
                false);
    }

    /** A built-in object, on which everyone has some privileges. */
    static Acl shared(Securable object, Privilege... privileges) {
        long owner = Role.ADMINISTRATOR;
        Stream<Grant> ofAll = Stream.of(privileges).map(privilege -> new Grant(Role.PUBLIC, owner, privilege, false));
        return new Acl(
                object,
                owner,
                owner,
                Stream.concat(ownedBy(object, owner).grants.stream(), ofAll).toList(),
                object.kind() == Securable.Kind.SCHEMA);
    }

    public Acl granting(Grant grant) {
        List<Grant> more = new ArrayList<>(grants);
        add(grant, more);
        return new Acl(object, owner, definer, List.copyOf(more), true);
    }

    private static void add(Grant grant, List<Grant> grants) {
        if (grants.stream().noneMatch(grant::isSameAs)) {
            grants.add(grant);
        } else if (grant.grantable) {
            grants.replaceAll(old -> old.isSameAs(grant) ? grant : old);
        }
    }

    /** Takes some grants away, or {@code onlyOption} to pass them on. What was passed on goes too if {@code cascade}. */
    public Acl revoking(Predicate<Grant> revoked, boolean onlyOption, boolean cascade) {
        List<Grant> kept = new ArrayList<>();
        for (Grant grant : grants) {
            if (!revoked.test(grant)) {
                kept.add(grant);
            } else if (onlyOption) {
                kept.add(new Grant(grant.grantee, grant.grantor, grant.privilege, false));
            }
        }
        if (kept.retainAll(tracedToOwner(kept)) && !cascade) {
            throw new SqlException(SqlState.DEPENDENT_OBJECTS_STILL_EXIST, "dependent privileges exist")
                    .withHint("Use CASCADE to revoke them too.");
        }
        return new Acl(object, owner, definer, List.copyOf(kept), true);
    }

    private Set<Grant> tracedToOwner(List<Grant> candidates) {
        Set<Grant> traced = new HashSet<>();
        for (int before = -1; before != traced.size(); ) {
            before = traced.size();
            for (Grant grant : candidates) {
                if (grant.grantor == owner
                        || traced.stream()
                                .anyMatch(source -> source.grantable
                                        && source.grantee == grant.grantor
                                        && source.privilege == grant.privilege)) {
                    traced.add(grant);
                }
            }
        }
        return traced;
    }

    /** The new owner takes the old one's place in every grant. */
    public Acl withOwner(long newOwner, long newDefiner) {
        LongUnaryOperator moved = role -> role == owner ? newOwner : role;
        List<Grant> all = new ArrayList<>();
        grants.forEach(grant -> add(
                new Grant(
                        moved.applyAsLong(grant.grantee),
                        moved.applyAsLong(grant.grantor),
                        grant.privilege,
                        grant.grantable),
                all));
        return new Acl(object, newOwner, newDefiner, List.copyOf(all), explicit);
    }

    public Acl on(Securable renamed) {
        return new Acl(renamed, owner, definer, grants, explicit);
    }

    public boolean mentions(long role) {
        return owner == role || grants.stream().anyMatch(grant -> grant.grantee == role || grant.grantor == role);
    }
}
