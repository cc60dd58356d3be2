package io.frazil.engine.statement.access;

import com.google.common.base.Enums;
import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.login.Verifier;
import io.frazil.core.option.Secret;
import io.frazil.core.type.SqlType;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Role.Attribute;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.session.Execution;
import io.frazil.sql.syntax.AccessControl.RoleOption;
import io.frazil.sql.syntax.Name;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the options of one CREATE ROLE or ALTER ROLE do to a role. */
final class RoleChange {
    private final List<RoleOption> options;
    private final Map<Attribute, Boolean> attributes = new EnumMap<>(Attribute.class);
    private final List<UnaryOperator<Role>> edits = new ArrayList<>();

    RoleChange(List<RoleOption> options, Execution execution) {
        this.options = options;
        Set<Class<?>> seen = new HashSet<>();
        for (RoleOption option : options) {
            if (option instanceof RoleOption.Attribute attribute) {
                note(attribute.word());
            } else if (!seen.add(option.getClass()) && !(option instanceof RoleOption.Members)) {
                throw redundant();
            } else if (option instanceof RoleOption.Password password) {
                Verifier verifier = verifier(password.value(), execution);
                edits.add(role -> role.withVerifier(verifier));
            } else if (option instanceof RoleOption.ValidUntil until) {
                long time = TextForm.parse(
                                SqlType.TIMESTAMPTZ,
                                until.time(),
                                execution.session().settings().zone())
                        .toCell()
                        .getLong();
                edits.add(role -> role.withValidUntil(time));
            } else if (option instanceof RoleOption.ConnectionLimit connections) {
                if (connections.limit() < -1) {
                    throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE, "invalid connection limit: " + connections.limit());
                }
                edits.add(role -> role.withConnectionLimit(connections.limit()));
            }
        }
    }

    private void note(Name word) {
        String upper = word.text().toUpperCase(Locale.ROOT);
        boolean removed = upper.startsWith("NO");
        Attribute attribute = Enums.getIfPresent(Attribute.class, removed ? upper.substring(2) : upper)
                .toJavaUtil()
                .orElseThrow(() -> new SqlException(
                                SqlState.SYNTAX_ERROR, "unrecognized role option \"" + word.text() + "\"")
                        .at(word.position()));
        if (attributes.put(attribute, !removed) != null) {
            throw redundant().at(word.position());
        }
    }

    private static SqlException redundant() {
        return new SqlException(SqlState.SYNTAX_ERROR, "conflicting or redundant options");
    }

    /** A client such as psql's {@code \password} sends the verifier in place of the password. */
    private static @Nullable Verifier verifier(@Nullable Secret password, Execution execution) {
        if (password == null) {
            return null;
        }
        String text = password.reveal();
        if (text.isEmpty()) {
            execution.session().notice(Notice.of("empty string is not a valid password, clearing password"));
            return null;
        }
        if (text.matches("md5[0-9a-f]{32}")) {
            throw SqlException.unsupported("a password hashed with MD5");
        }
        return Verifier.parse(text).orElseGet(() -> Verifier.of(text));
    }

    boolean isOnlyPassword() {
        return options.stream().allMatch(RoleOption.Password.class::isInstance);
    }

    boolean namesMembers() {
        return options.stream()
                .anyMatch(option -> option instanceof RoleOption.Members || option instanceof RoleOption.InRoles);
    }

    /** A role can give only the attributes that it has. */
    void checkMayGive(Authority authority) {
        attributes.forEach((attribute, given) -> {
            boolean ordinary = attribute == Attribute.LOGIN || attribute == Attribute.INHERIT;
            if (given && !ordinary && !authority.rights().has(attribute)) {
                authority.requireSuperuser("give a role " + attribute);
            }
        });
    }

    Role apply(Role role) {
        Set<Attribute> changed = new HashSet<>(role.attributes());
        changed.addAll(attributes.keySet());
        changed.removeIf(attribute -> !attributes.getOrDefault(attribute, true));
        Role result = role.withAttributes(changed);
        for (UnaryOperator<Role> edit : edits) {
            result = edit.apply(result);
        }
        return result;
    }
}
