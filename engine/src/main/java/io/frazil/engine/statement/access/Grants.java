package io.frazil.engine.statement.access;

import com.google.common.base.Enums;
import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.access.Access;
import io.frazil.engine.access.Acl;
import io.frazil.engine.access.Rights;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Securable;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.access.Securables.Named;
import io.frazil.kafka.topic.Topics;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.syntax.AccessControl;
import io.frazil.sql.syntax.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** GRANT and REVOKE of privileges. */
public final class Grants {
    private Grants() {}

    public static String grant(AccessControl.Grant statement, Execution execution) {
        execution.transaction().checkWritable("GRANT");
        List<Long> grantees = grantees(statement.grantees(), execution);
        if (statement.withOption() && grantees.contains(Role.PUBLIC)) {
            throw new SqlException(SqlState.INVALID_GRANT_OPERATION, "grant options can only be granted to roles");
        }
        List<Change> changes = changes(statement.privileges(), statement.target(), true, execution);
        long actor = execution.authority().rights().role();
        execution.editAccess(access -> apply(changes, actor, access, (acl, source) -> {
            Acl result = acl;
            for (long grantee : grantees) {
                result = result.granting(
                        new Acl.Grant(grantee, source.grantor, source.privilege, statement.withOption()));
            }
            return result;
        }));
        return "GRANT";
    }

    public static String revoke(AccessControl.Revoke statement, Execution execution) {
        execution.transaction().checkWritable("REVOKE");
        List<Long> grantees = grantees(statement.grantees(), execution);
        List<Change> changes = changes(statement.privileges(), statement.target(), false, execution);
        long actor = execution.authority().rights().role();
        narrow(
                execution,
                access -> apply(
                        changes,
                        actor,
                        access,
                        (acl, source) -> acl.revoking(
                                grant -> grant.grantor() == source.grantor
                                        && grant.privilege() == source.privilege
                                        && grantees.contains(grant.grantee()),
                                statement.onlyOption(),
                                statement.cascade())));
        return "REVOKE";
    }

    /** The privileges on one object that the statement can grant or revoke. */
    private record Change(Named target, List<Privilege> privileges) {}

    private record Source(long grantor, Privilege privilege) {}

    /** The grantor is found again at commit, so that a grant cannot outlive the option that it was made with. */
    private static Access apply(List<Change> changes, long actor, Access access, BiFunction<Acl, Source, Acl> edit) {
        List<Acl> edited = new ArrayList<>();
        for (Change change : changes) {
            Securable object = change.target.object();
            Acl acl = access.acl(object);
            for (Privilege privilege : change.privileges) {
                long grantor =
                        access.rightsOf(actor).grantor(privilege, object).orElseThrow(() -> denied(change.target));
                acl = edit.apply(acl, new Source(grantor, privilege));
            }
            edited.add(acl);
        }
        return access.with(edited);
    }

    private static List<Change> changes(
            List<Name> written, AccessControl.Target target, boolean granting, Execution execution) {
        Rights rights = execution.authority().rights();
        List<Change> changes = new ArrayList<>();
        for (Named named : new Securables(execution).all(target)) {
            Securable object = named.object();
            List<Privilege> wanted = written.isEmpty()
                    ? object.kind().privileges()
                    : written.stream().map(name -> privilege(name, named)).toList();
            List<Privilege> possible = wanted.stream()
                    .filter(privilege -> rights.grantor(privilege, object).isPresent())
                    .toList();
            if (!rights.hasAny(object)) {
                throw denied(named);
            }
            if (possible.isEmpty() || (!written.isEmpty() && possible.size() < wanted.size())) {
                execution
                        .session()
                        .notice(Notice.warning(
                                granting ? SqlState.PRIVILEGE_NOT_GRANTED : SqlState.PRIVILEGE_NOT_REVOKED,
                                (possible.isEmpty() ? "no" : "not all") + " privileges "
                                        + (granting ? "were granted" : "could be revoked") + " for \"" + named.name()
                                        + "\""));
            }
            changes.add(new Change(named, possible));
        }
        return changes;
    }

    private static SqlException denied(Named object) {
        return Authority.refusal("permission denied for " + object.describe());
    }

    private static Privilege privilege(Name name, Named target) {
        String word = name.text().equals("temp") ? "TEMPORARY" : name.text().toUpperCase(Locale.ROOT);
        Privilege privilege = Enums.getIfPresent(Privilege.class, word).orNull();
        if (privilege == null && !word.equals("EXECUTE")) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "unrecognized privilege type \"" + name.text() + "\"");
        }
        if (privilege == null || !target.object().kind().privileges().contains(privilege)) {
            boolean isRelation = target.object().kind() == Securable.Kind.RELATION;
            throw new SqlException(
                    SqlState.INVALID_GRANT_OPERATION,
                    "invalid privilege type " + word + " for " + (isRelation ? "table" : target.noun()));
        }
        return privilege;
    }

    private static List<Long> grantees(List<Name> names, Execution execution) {
        return names.stream()
                .map(name -> name.text().equals("public")
                        ? Role.PUBLIC
                        : Roles.find(name, execution).id())
                .toList();
    }

    /** Makes a change that may take rights away, and pauses the sinks that would go on exporting without them. */
    static void narrow(Execution execution, UnaryOperator<Access> edit) {
        execution.editAccess(edit);
        Topics topics = execution.services().topics();
        for (CatalogEntry sink : unlawfulSinks(execution.catalog(), topics)) {
            execution
                    .session()
                    .notice(Notice.warning(
                            SqlState.WARNING,
                            sink.describe() + " is paused, because its role has lost a privilege that it needs"));
        }
        execution.edit(catalog -> {
            CatalogState result = catalog;
            for (CatalogEntry sink : unlawfulSinks(catalog, topics)) {
                result = result.with(sink.withPaused(true));
            }
            return result;
        });
    }

    private static List<CatalogEntry> unlawfulSinks(CatalogState catalog, Topics topics) {
        Authority authority = Authority.of(catalog, Role.ADMINISTRATOR);
        return catalog.visible().stream()
                .filter(entry -> entry.body() instanceof Body.Sink && !(entry.body() instanceof Body.BlackholeSink))
                .filter(sink -> !authority.mayRun(sink, topics))
                .filter(sink -> !sink.withPaused(true).equals(sink))
                .toList();
    }
}
