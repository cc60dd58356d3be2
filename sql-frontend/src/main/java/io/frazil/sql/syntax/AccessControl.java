package io.frazil.sql.syntax;

import io.frazil.core.option.Secret;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement about secrets, roles and privileges. Where a role is wanted, the keywords for the session's own are given
 * as the names {@code current_user} and {@code session_user}, which no role can have.
 */
public sealed interface AccessControl extends Statement {
    /** CREATE SECRET. */
    record CreateSecret(Name name, boolean ifNotExists, List<Option> options, Secret value) implements AccessControl {}

    /** ALTER SECRET … AS. */
    record AlterSecret(Name name, List<Option> options, Secret value) implements AccessControl {}

    /** CREATE ROLE, or CREATE USER, which can log in unless it says otherwise. */
    record CreateRole(Name name, boolean user, List<RoleOption> options) implements AccessControl {}

    /** ALTER ROLE, or ALTER USER. */
    record AlterRole(Name role, List<RoleOption> options) implements AccessControl {}

    /** ALTER ROLE … RENAME TO. */
    record RenameRole(Name role, Name name) implements AccessControl {}

    /** DROP ROLE, or DROP USER. */
    record DropRole(List<Name> roles, boolean ifExists) implements AccessControl {}

    /**
     * GRANT … ON.
     *
     * @param privileges empty for ALL
     */
    record Grant(List<Name> privileges, Target target, List<Name> grantees, boolean withOption)
            implements AccessControl {}

    /**
     * REVOKE … ON.
     *
     * @param privileges empty for ALL
     */
    record Revoke(List<Name> privileges, Target target, List<Name> grantees, boolean onlyOption, boolean cascade)
            implements AccessControl {}

    /** GRANT of roles. */
    record GrantRole(List<Name> roles, List<Name> members, boolean withOption) implements AccessControl {}

    /** REVOKE of roles. */
    record RevokeRole(List<Name> roles, List<Name> members, boolean onlyOption) implements AccessControl {}

    /** ALTER … OWNER TO. */
    record ChangeOwner(ObjectKind kind, QualifiedName name, boolean ifExists, Name owner) implements AccessControl {}

    /** CREATE SCHEMA … AUTHORIZATION. Without a name, the schema is named after its owner. */
    record CreateOwnedSchema(@Nullable Name name, boolean ifNotExists, Name owner) implements AccessControl {}

    /** REASSIGN OWNED. */
    record ReassignOwned(List<Name> roles, Name owner) implements AccessControl {}

    /** DROP OWNED. */
    record DropOwned(List<Name> roles, boolean cascade) implements AccessControl {}

    /**
     * What privileges are granted on.
     *
     * @param kind null for the database
     * @param inSchemas whether {@code names} are schemas, and all that they hold of the kind is meant
     */
    record Target(@Nullable ObjectKind kind, List<QualifiedName> names, boolean inSchemas) {}

    /** A clause of CREATE ROLE or ALTER ROLE. */
    sealed interface RoleOption {
        /** A word such as LOGIN or NOSUPERUSER. */
        record Attribute(Name word) implements RoleOption {}

        /** PASSWORD, with null for none. */
        record Password(@Nullable Secret value) implements RoleOption {}

        /** VALID UNTIL. */
        record ValidUntil(String time) implements RoleOption {}

        /** CONNECTION LIMIT. */
        record ConnectionLimit(int limit) implements RoleOption {}

        /** IN ROLE. */
        record InRoles(List<Name> roles) implements RoleOption {}

        /** ROLE or, {@code withOption}, ADMIN. */
        record Members(List<Name> roles, boolean withOption) implements RoleOption {}
    }
}
