package io.frazil.engine.access;

import io.frazil.core.login.User;
import io.frazil.core.login.Verifier;
import io.frazil.core.option.Secret;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A user, or a group of them.
 *
 * @param password the text of a {@link Verifier}
 * @param validUntil when the password expires, in microseconds since 1970
 * @param connectionLimit how many sessions it may have, or -1
 * @param groups the roles that it is a direct member of, and for each whether it may grant that role to others
 */
public record Role(
        long id,
        String name,
        Set<Attribute> attributes,
        @Nullable Secret password,
        @Nullable Long validUntil,
        int connectionLimit,
        Map<Long, Boolean> groups) {
    /** The grantee that stands for all roles. */
    public static final long PUBLIC = 0;

    public static final long ADMINISTRATOR = User.ADMINISTRATOR.role();
    public static final long READ_ALL_STATS = 3375;
    public static final long SIGNAL_BACKEND = 4200;
    public static final long CHECKPOINT = 4544;
    public static final long READ_ALL_DATA = 6181;
    public static final long WRITE_ALL_DATA = 6182;

    /** Its members may name files and other hosts, and make secrets. */
    public static final long REACH_OUTSIDE = 8100;

    /** The roles that every database has. */
    static final List<Role> BUILT_IN = List.of(
            of(ADMINISTRATOR, User.ADMINISTRATOR.name()).withAttributes(EnumSet.allOf(Attribute.class)),
            of(READ_ALL_STATS, "pg_read_all_stats"),
            of(SIGNAL_BACKEND, "pg_signal_backend"),
            of(CHECKPOINT, "pg_checkpoint"),
            of(READ_ALL_DATA, "pg_read_all_data"),
            of(WRITE_ALL_DATA, "pg_write_all_data"),
            of(REACH_OUTSIDE, "pg_reach_outside"));

    /** PostgreSQL's attributes. The last three allow what Frazil does not have, so they are only recorded. */
    public enum Attribute {
        SUPERUSER,
        INHERIT,
        CREATEROLE,
        LOGIN,
        CREATEDB,
        REPLICATION,
        BYPASSRLS
    }

    public static Role of(long id, String name) {
        return new Role(id, name, Set.of(Attribute.INHERIT), null, null, -1, Map.of());
    }

    public boolean has(Attribute attribute) {
        return attributes.contains(attribute);
    }

    public boolean isBuiltIn() {
        return id <= REACH_OUTSIDE;
    }

    public Optional<Verifier> verifier() {
        return Optional.ofNullable(password).map(Secret::reveal).flatMap(Verifier::parse);
    }

    public Role withName(String newName) {
        return new Role(id, newName, attributes, password, validUntil, connectionLimit, groups);
    }

    public Role withAttributes(Set<Attribute> newAttributes) {
        return new Role(id, name, Set.copyOf(newAttributes), password, validUntil, connectionLimit, groups);
    }

    public Role withVerifier(@Nullable Verifier verifier) {
        Secret text = verifier == null ? null : Secret.inline(verifier.text());
        return new Role(id, name, attributes, text, validUntil, connectionLimit, groups);
    }

    public Role withValidUntil(@Nullable Long time) {
        return new Role(id, name, attributes, password, time, connectionLimit, groups);
    }

    public Role withConnectionLimit(int limit) {
        return new Role(id, name, attributes, password, validUntil, limit, groups);
    }

    public Role joining(long group, boolean asAdmin) {
        Map<Long, Boolean> more = new TreeMap<>(groups);
        more.put(group, asAdmin);
        return new Role(id, name, attributes, password, validUntil, connectionLimit, more);
    }

    public Role leaving(long group) {
        Map<Long, Boolean> fewer = new TreeMap<>(groups);
        fewer.remove(group);
        return new Role(id, name, attributes, password, validUntil, connectionLimit, fewer);
    }
}
