package io.frazil.engine.login;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.Logins;
import io.frazil.core.login.User;
import io.frazil.core.login.Verifier;
import io.frazil.engine.access.Access;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Securable;
import io.frazil.engine.epoch.Cancellation;
import io.frazil.engine.epoch.Commit;
import io.frazil.engine.epoch.EpochLoop;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.syntax.Name;
import java.util.Optional;

/**
 * The logins of one database. It is open while the administrator has no password: a name that no role has is then the
 * administrator's, and only a role that has a password is asked for one. Thread-safe.
 */
public final class Accounts implements Logins {
    private final EpochLoop loop;
    private volatile boolean exposed;

    public Accounts(EpochLoop loop) {
        this.loop = loop;
    }

    /** Stores the administrator's password, unless it is that already. */
    public void setAdministratorPassword(String password) {
        if (administrator().verifier().filter(old -> old.matches(password)).isPresent()
                && !hasExpired(administrator())) {
            return;
        }
        Verifier verifier = Verifier.of(password);
        loop.commit(
                Commit.of(catalog -> catalog.withAccess(catalog.access()
                        .with(catalog.access()
                                .role(Role.ADMINISTRATOR)
                                .withVerifier(verifier)
                                .withValidUntil(null)))),
                Cancellation.NEVER);
    }

    /** Says that other machines can connect, so that the server is never open, even if its password is removed. */
    public void expose() {
        exposed = true;
    }

    @Override
    public boolean isOpen() {
        return isOpen(access());
    }

    private boolean isOpen(Access access) {
        return !exposed && access.role(Role.ADMINISTRATOR).password() == null;
    }

    @Override
    public Optional<User> trusted(String name) {
        Access access = access();
        if (!isOpen(access)) {
            return Optional.empty();
        }
        Role role = find(name, access).orElse(null);
        if (role == null) {
            return Optional.of(new User(Role.ADMINISTRATOR, name));
        }
        return role.password() == null ? Optional.of(entering(role, access)) : Optional.empty();
    }

    @Override
    public Verifier verifier(String name) {
        Access access = access();
        Verifier decoy = Verifier.decoy("seed " + access.seed(), name);
        return find(name, access).flatMap(Role::verifier).orElse(decoy);
    }

    @Override
    public User admit(String name, Verifier proven) {
        Access access = access();
        Role role = find(name, access)
                .filter(found -> found.verifier().map(Verifier::text).equals(Optional.of(proven.text())))
                .filter(found -> !hasExpired(found))
                .orElseThrow(() -> Logins.wrongPassword(name));
        return entering(role, access);
    }

    private static Optional<Role> find(String name, Access access) {
        return access.findRole(Name.truncated(name));
    }

    private boolean hasExpired(Role role) {
        Long until = role.validUntil();
        return until != null && until <= loop.now();
    }

    private static User entering(Role role, Access access) {
        if (!role.has(Role.Attribute.LOGIN)) {
            throw new SqlException(
                    SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
                    "role \"" + role.name() + "\" is not permitted to log in");
        }
        if (!access.rightsOf(role.id()).has(Privilege.CONNECT, Securable.DATABASE)) {
            throw new SqlException(SqlState.INSUFFICIENT_PRIVILEGE, "permission denied for database \"frazil\"")
                    .withDetail("User does not have CONNECT privilege.");
        }
        return new User(role.id(), role.name());
    }

    private Role administrator() {
        return access().role(Role.ADMINISTRATOR);
    }

    Access access() {
        return loop.moments().catalog().access();
    }

    /** In microseconds since 1970. */
    long now() {
        return loop.now();
    }
}
