package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.name;
import static io.frazil.sql.parser.Names.position;

import io.frazil.core.error.SqlException;
import io.frazil.core.option.Secret;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.grammar.SqlGrammarBaseVisitor;
import io.frazil.sql.syntax.AccessControl;
import io.frazil.sql.syntax.AccessControl.RoleOption;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.ObjectKind;
import io.frazil.sql.syntax.QualifiedName;
import java.util.List;

/** Builds the statements about secrets, roles and privileges. */
final class AccessBuilder extends SqlGrammarBaseVisitor<AccessControl> {
    @Override
    public AccessControl visitCreateSecret(SqlGrammar.CreateSecretContext context) {
        return new AccessControl.CreateSecret(
                name(context.name()),
                context.ifNotExists() != null,
                OptionBuilder.with(context.withOptions()),
                Secret.inline(context.hidden().getText()));
    }

    @Override
    public AccessControl visitAlterSecret(SqlGrammar.AlterSecretContext context) {
        return new AccessControl.AlterSecret(
                name(context.name()),
                OptionBuilder.with(context.withOptions()),
                Secret.inline(context.hidden().getText()));
    }

    @Override
    public AccessControl visitCreateRole(SqlGrammar.CreateRoleContext context) {
        return new AccessControl.CreateRole(
                role(context.role()), context.roleKind().USER() != null, options(context.roleOption()));
    }

    @Override
    public AccessControl visitAlterRole(SqlGrammar.AlterRoleContext context) {
        return context.RENAME() != null
                ? new AccessControl.RenameRole(role(context.role()), name(context.name()))
                : new AccessControl.AlterRole(role(context.role()), options(context.roleOption()));
    }

    @Override
    public AccessControl visitDropRole(SqlGrammar.DropRoleContext context) {
        return new AccessControl.DropRole(roles(context.roles()), context.ifExists() != null);
    }

    @Override
    public AccessControl visitGrant(SqlGrammar.GrantContext context) {
        return new AccessControl.Grant(
                privileges(context.privileges()),
                target(context.grantTarget()),
                roles(context.roles()),
                context.OPTION() != null);
    }

    @Override
    public AccessControl visitRevoke(SqlGrammar.RevokeContext context) {
        return new AccessControl.Revoke(
                privileges(context.privileges()),
                target(context.grantTarget()),
                roles(context.roles()),
                context.OPTION() != null,
                context.CASCADE() != null);
    }

    @Override
    public AccessControl visitGrantRole(SqlGrammar.GrantRoleContext context) {
        return new AccessControl.GrantRole(roles(context.roles(0)), roles(context.roles(1)), context.OPTION() != null);
    }

    @Override
    public AccessControl visitRevokeRole(SqlGrammar.RevokeRoleContext context) {
        return new AccessControl.RevokeRole(roles(context.roles(0)), roles(context.roles(1)), context.OPTION() != null);
    }

    @Override
    public AccessControl visitChangeOwner(SqlGrammar.ChangeOwnerContext context) {
        return new AccessControl.ChangeOwner(
                DefinitionBuilder.kind(context.objectKind()),
                Names.qualified(context.relation().qualifiedName()),
                context.ifExists() != null,
                role(context.role()));
    }

    @Override
    public AccessControl visitCreateOwnedSchema(SqlGrammar.CreateOwnedSchemaContext context) {
        return new AccessControl.CreateOwnedSchema(
                Names.optionalName(context.name()), context.ifNotExists() != null, role(context.role()));
    }

    @Override
    public AccessControl visitReassignOwned(SqlGrammar.ReassignOwnedContext context) {
        return new AccessControl.ReassignOwned(roles(context.roles()), role(context.role()));
    }

    @Override
    public AccessControl visitDropOwned(SqlGrammar.DropOwnedContext context) {
        return new AccessControl.DropOwned(roles(context.roles()), context.CASCADE() != null);
    }

    private static List<RoleOption> options(List<SqlGrammar.RoleOptionContext> contexts) {
        return contexts.stream().map(AccessBuilder::option).toList();
    }

    private static RoleOption option(SqlGrammar.RoleOptionContext context) {
        if (context.PASSWORD() != null) {
            return new RoleOption.Password(
                    context.hidden() == null
                            ? null
                            : Secret.inline(context.hidden().getText()));
        }
        if (context.VALID() != null) {
            return new RoleOption.ValidUntil(context.STRING().getText());
        }
        if (context.LIMIT() != null) {
            return new RoleOption.ConnectionLimit((int)
                    Names.number(context.signedNumber(), context.getStop(), Integer.MIN_VALUE, Integer.MAX_VALUE));
        }
        if (context.roles() == null) {
            return new RoleOption.Attribute(name(context));
        }
        return context.IN() != null
                ? new RoleOption.InRoles(roles(context.roles()))
                : new RoleOption.Members(roles(context.roles()), context.ADMIN() != null);
    }

    private static List<Name> privileges(SqlGrammar.PrivilegesContext context) {
        if (!context.nameList().isEmpty()) {
            throw SqlException.unsupported("a privilege on columns")
                    .withHint("Grant it on a view that has those columns.")
                    .at(position(context.nameList(0)));
        }
        return context.privilege().stream().map(Names::name).toList();
    }

    private static AccessControl.Target target(SqlGrammar.GrantTargetContext context) {
        List<QualifiedName> names = context.qualifiedNames().qualifiedName().stream()
                .map(Names::qualified)
                .toList();
        if (context.ALL() != null) {
            return new AccessControl.Target(pluralKind(context), names, true);
        }
        if (context.DATABASE() != null) {
            return new AccessControl.Target(null, names, false);
        }
        return new AccessControl.Target(
                context.objectKind() == null ? ObjectKind.TABLE : DefinitionBuilder.kind(context.objectKind()),
                names,
                false);
    }

    private static ObjectKind pluralKind(SqlGrammar.GrantTargetContext context) {
        if (context.VIEWS() != null) {
            return context.MATERIALIZED() == null ? ObjectKind.VIEW : ObjectKind.MATERIALIZED_VIEW;
        }
        if (context.SINKS() != null) {
            return ObjectKind.SINK;
        }
        return context.SOURCES() != null ? ObjectKind.SOURCE : ObjectKind.TABLE;
    }

    private static List<Name> roles(SqlGrammar.RolesContext context) {
        return context.role().stream().map(AccessBuilder::role).toList();
    }

    private static Name role(SqlGrammar.RoleContext context) {
        return context.CURRENT_ROLE() != null ? new Name("current_user", position(context)) : name(context);
    }
}
