package io.frazil.engine.session;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.User;
import io.frazil.engine.access.Access;
import io.frazil.engine.access.Role;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.CatalogState;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whom a session acts as. Its settings only name the roles that it has asked for, and its right to them is checked at
 * each use, so no way of changing a setting gains anything, and a revoked membership ends at once.
 */
final class Identity {
    /** No role has this identifier, so it may do nothing. */
    private static final long NOBODY = -1;

    private final User login;
    private @Nullable Known known;

    private record Known(Settings settings, Authority authority) {}

    Identity(User login) {
        this.login = login;
    }

    User login() {
        return login;
    }

    Authority authority(CatalogState catalog, Settings settings) {
        if (known == null || !known.authority.catalog().equals(catalog) || !known.settings.equals(settings)) {
            known = new Known(settings, Authority.of(catalog, role(catalog.access(), settings)));
        }
        return known.authority;
    }

    private long role(Access access, Settings settings) {
        long sessionRole = sessionRole(access, settings);
        String wanted = settings.get(Setting.ROLE);
        return wanted.equals(Setting.ROLE.initial())
                ? sessionRole
                : find(wanted, access)
                        .filter(access.rightsOf(sessionRole)::mayBecome)
                        .orElse(NOBODY);
    }

    long sessionRole(Access access, Settings settings) {
        return find(settings.get(Setting.SESSION_AUTHORIZATION), access)
                .filter(role ->
                        role == login.role() || access.rightsOf(login.role()).isSuperuser())
                .orElse(NOBODY);
    }

    private Optional<Long> find(String name, Access access) {
        return name.equals(login.name())
                ? Optional.of(login.role())
                : access.findRole(name).map(Role::id);
    }

    /** {@code settings}, with the roles that {@code source} has. */
    static Settings keptFrom(Settings source, Settings settings) {
        Settings kept = settings;
        for (Setting setting : List.of(Setting.SESSION_AUTHORIZATION, Setting.ROLE, Setting.IS_SUPERUSER)) {
            kept = kept.withFact(setting, source.get(setting));
        }
        return kept;
    }

    /** Checks settings that have just been given a role or a session user, and makes {@code is_superuser} follow. */
    Settings assume(Settings settings, Access access) {
        long role = role(access, settings);
        if (role == NOBODY) {
            boolean ofSession = sessionRole(access, settings) == NOBODY;
            String name = settings.get(ofSession ? Setting.SESSION_AUTHORIZATION : Setting.ROLE);
            throw find(name, access).isEmpty()
                    ? new SqlException(SqlState.INVALID_PARAMETER_VALUE, "role \"" + name + "\" does not exist")
                    : Authority.refusal("permission denied to set " + (ofSession ? "session authorization" : "role")
                            + " \"" + name + "\"");
        }
        return settings.withFact(Setting.IS_SUPERUSER, access.rightsOf(role).isSuperuser() ? "on" : "off");
    }
}
