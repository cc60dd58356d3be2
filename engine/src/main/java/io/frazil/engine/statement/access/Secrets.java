package io.frazil.engine.statement.access;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.option.Secret;
import io.frazil.engine.access.Acl;
import io.frazil.engine.access.NamedSecret;
import io.frazil.engine.access.Securable;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.Services;
import io.frazil.engine.statement.relation.Removal;
import io.frazil.sql.parser.SecretText;
import io.frazil.sql.syntax.AccessControl;
import io.frazil.sql.syntax.Option;
import java.util.List;
import java.util.Set;

/** CREATE, ALTER and DROP SECRET. */
public final class Secrets {
    private static final String BACKEND = "backend";
    private static final int MOST_CHARACTERS = 1 << 20;

    private Secrets() {}

    public static String create(AccessControl.CreateSecret statement, Execution execution) {
        String tag = "CREATE SECRET";
        check(tag, statement.options(), statement.value(), execution);
        String name = statement.name().text();
        String exists = "secret \"" + name + "\" already exists";
        if (statement.ifNotExists()
                && execution.catalog().access().findSecret(name).isPresent()) {
            execution.session().notice(Notice.of(exists + ", skipping"));
            return tag;
        }
        NamedSecret secret =
                new NamedSecret(execution.services().loop().identifiers().newRelation(), name, statement.value());
        long owner = execution.authority().rights().role();
        execution.editAccess(access -> {
            if (access.findSecret(name).isPresent()) {
                throw new SqlException(SqlState.DUPLICATE_OBJECT, exists);
            }
            return access.with(secret).with(Acl.ownedBy(Securable.secret(secret.id()), owner));
        });
        // This transaction's connectors need it before the commit, and nobody else can know its identifier.
        execution.services().json().vault().put(secret.id(), secret.value().reveal());
        return tag;
    }

    public static String alter(AccessControl.AlterSecret statement, Execution execution) {
        String tag = "ALTER SECRET";
        check(tag, statement.options(), statement.value(), execution);
        String name = statement.name().text();
        execution.editAccess(
                access -> access.with(new NamedSecret(access.secret(name).id(), name, statement.value())));
        return tag;
    }

    private static void check(String tag, List<Option> written, Secret value, Execution execution) {
        execution.transaction().checkWritable(tag);
        Options options = Option.collect(written);
        options.check(List.of(BACKEND), List.of());
        if (!options.text(BACKEND).orElse("meta").equalsIgnoreCase("meta")) {
            throw SqlException.unsupported("a secret with a backend other than 'meta'");
        }
        if (value.reveal().length() > MOST_CHARACTERS) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "a secret can have at most " + MOST_CHARACTERS + " characters");
        }
    }

    public static void drop(String name, boolean ifExists, boolean cascade, Execution execution) {
        if (ifExists && execution.catalog().access().findSecret(name).isEmpty()) {
            execution.session().notice(Notice.of("secret \"" + name + "\" does not exist, skipping"));
            return;
        }
        checkNoArchiveUses(execution.catalog().access().secret(name), execution.services());
        Removal.remove("secret " + name, Set.of(), catalog -> dependants(name, catalog), cascade, execution);
        execution.editAccess(access -> access.withoutSecret(name));
    }

    /** Even CASCADE drops no topic. */
    private static void checkNoArchiveUses(NamedSecret secret, Services services) {
        Secret reference = Secret.named(secret.id(), services.json().vault());
        List<String> users = services.topics().list().stream()
                .filter(topic -> services.archives()
                        .definition(topic.settings())
                        .filter(archive -> archive.catalog().options().secrets().contains(reference))
                        .isPresent())
                .map(topic -> "the archive of topic " + topic.name())
                .toList();
        if (!users.isEmpty()) {
            throw Removal.stillNeeded("secret " + secret.name(), false, users)
                    .withHint("Give the archive other credentials with ALTER TOPIC, or drop the topic.");
        }
    }

    private static List<CatalogEntry> dependants(String name, CatalogState catalog) {
        return catalog.withDependants(
                entry -> SecretText.namedSecrets(entry.statement()).contains(name));
    }
}
