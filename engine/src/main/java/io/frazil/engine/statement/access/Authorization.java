package io.frazil.engine.statement.access;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.OptionKeys;
import io.frazil.core.option.Options;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Securable;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.authority.Ownership;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.Topics;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.syntax.AccessControl;
import io.frazil.sql.syntax.Alteration;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Inspection;
import io.frazil.sql.syntax.ObjectKind;
import io.frazil.sql.syntax.Option;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.SessionCommand;
import io.frazil.sql.syntax.Statement;
import io.frazil.sql.syntax.TableElement;
import io.frazil.sql.syntax.TransactionControl;
import io.frazil.sql.syntax.Transfer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What each statement without a plan needs, besides the privileges on what its query reads and on the schema that it
 * creates a relation in. A statement that is not listed here needs a superuser.
 */
public final class Authorization {
    /** They need nothing more, or find out as they run. */
    private static final List<Class<? extends Statement>> OPEN = List.of(
            Statement.Flush.class,
            Statement.Vacuum.class,
            Definition.CreateTableAs.class,
            Definition.CreateView.class,
            Definition.CreateSequence.class,
            Definition.CreateMaterializedView.class,
            Transfer.CopyFrom.class,
            Transfer.CopyTo.class,
            Transfer.Subscribe.class,
            Transfer.DeclareCursor.class,
            Transfer.Fetch.class,
            Transfer.CloseCursor.class,
            Inspection.ShowObjects.class,
            Inspection.Explain.class,
            AccessControl.CreateRole.class,
            AccessControl.AlterRole.class,
            AccessControl.RenameRole.class,
            AccessControl.DropRole.class,
            AccessControl.Grant.class,
            AccessControl.Revoke.class,
            AccessControl.GrantRole.class,
            AccessControl.RevokeRole.class,
            AccessControl.ChangeOwner.class,
            AccessControl.CreateOwnedSchema.class,
            AccessControl.ReassignOwned.class,
            AccessControl.DropOwned.class);

    /** Any other connector may reach outside even without an option that says so. */
    private static final Set<String> LOCAL_SOURCES = Set.of("kafka");

    private static final Set<String> LOCAL_SINKS = Set.of("kafka", "iceberg", "blackhole");

    private static final Map<Class<?>, BiConsumer<Authorization, Statement>> RULES = new HashMap<>();

    static {
        OPEN.forEach(type -> rule(type, (self, statement) -> {}));
        rule(Statement.Checkpoint.class, (self, statement) -> self.checkpoint());
        rule(Statement.Truncate.class, Authorization::truncate);
        rule(Statement.Refresh.class, (self, refresh) -> self.owner(ObjectKind.MATERIALIZED_VIEW, refresh.view()));
        rule(Statement.Replay.class, (self, replay) -> self.owner(ObjectKind.TABLE, replay.relation()));
        rule(Definition.CreateTable.class, (self, table) -> self.input(table.elements(), table.connection()));
        rule(Definition.CreateSource.class, (self, source) -> self.input(source.elements(), source.connection()));
        rule(Definition.CreateSink.class, Authorization::sink);
        rule(Definition.CreateIndex.class, (self, index) -> self.owner(ObjectKind.TABLE, index.relation()));
        rule(Definition.CreateSchema.class, (self, schema) -> self.authority.requireCreateInDatabase());
        rule(Definition.CreateTopic.class, Authorization::createTopic);
        rule(Definition.Comment.class, (self, comment) -> self.owner(comment.kind(), comment.name()));
        rule(Definition.Drop.class, Authorization::drop);
        rule(Definition.Alter.class, Authorization::alter);
        rule(Inspection.ShowCreate.class, (self, show) -> self.inspect(show.kind(), show.name()));
        rule(Inspection.ExplainObject.class, (self, explain) -> self.inspect(explain.kind(), explain.name()));
        rule(Inspection.Describe.class, (self, describe) -> self.inspect(ObjectKind.TABLE, describe.name()));
        rule(AccessControl.CreateSecret.class, (self, secret) -> self.authority.requireOutside("create a secret"));
        rule(AccessControl.AlterSecret.class, (self, secret) -> {
            self.owner(
                    ObjectKind.SECRET,
                    new QualifiedName(null, null, secret.name().text(), 0));
            self.authority.requireOutside("alter a secret");
        });
    }

    private final Execution execution;
    private final Authority authority;
    private final Securables securables;

    private Authorization(Execution execution) {
        this.execution = execution;
        authority = execution.authority();
        securables = new Securables(execution);
    }

    private static <T extends Statement> void rule(Class<T> type, BiConsumer<Authorization, T> rule) {
        RULES.put(type, (self, statement) -> rule.accept(self, type.cast(statement)));
    }

    /** Throws unless the session may run the statement now. What does not exist is left for the statement to report. */
    public static void check(Statement statement, Execution execution) {
        if (statement instanceof TransactionControl
                || statement instanceof SessionCommand
                || execution.authority().isSuperuser()) {
            return;
        }
        RULES.getOrDefault(
                        statement.getClass(), (self, unknown) -> self.authority.requireSuperuser("run this statement"))
                .accept(new Authorization(execution), statement);
    }

    private void checkpoint() {
        if (!authority.rights().hasPrivilegesOf(Role.CHECKPOINT)) {
            throw Authority.refusal("must be superuser or have privileges of pg_checkpoint to do CHECKPOINT");
        }
    }

    private void truncate(Statement.Truncate statement) {
        for (QualifiedName name : statement.tables()) {
            CatalogEntry table = execution.names().get(name);
            authority.require(Privilege.TRUNCATE, table);
            if (statement.restartsIdentity()) {
                authority.requireOwner(table);
            }
        }
    }

    private void input(List<TableElement> elements, Definition.Connection connection) {
        for (TableElement element : elements) {
            if (element instanceof TableElement.Like like) {
                authority.require(Privilege.SELECT, execution.names().get(like.relation()));
            }
        }
        connector(connection.options(), connection.format(), LOCAL_SOURCES, Privilege.SELECT);
    }

    private void sink(Definition.CreateSink statement) {
        connector(statement.options(), statement.format(), LOCAL_SINKS, Privilege.INSERT);
    }

    private void connector(
            List<Option> written, Definition.@Nullable Format format, Set<String> local, Privilege onTopic) {
        Options options = checked(written);
        if (format != null) {
            checked(format.options());
        }
        Optional<String> connector = options.text("connector").map(name -> name.toLowerCase(Locale.ROOT));
        if (connector.isPresent() && !local.contains(connector.get())) {
            authority.requireOutside("use this connector");
        }
        if (options.keys().stream().noneMatch(key -> key.startsWith("properties.bootstrap.server"))) {
            options.text("topic").ifPresent(name -> useTopic(name, onTopic));
        }
    }

    private Options checked(List<Option> written) {
        Options options = execution.options(written);
        options.values().forEach((key, value) -> {
            if (OptionKeys.reachesOutside(key) || value.contains("://")) {
                authority.requireOutside("use option \"" + key + "\"");
            }
        });
        return options;
    }

    /** A missing topic is made here, where it is certain who has made it. */
    private void useTopic(String name, Privilege privilege) {
        Topics topics = execution.services().topics();
        Optional<Topic> topic = topics.find(name);
        if (topic.isPresent()) {
            authority.require(privilege, Authority.securable(topic.get()), name);
        } else {
            authority.requireCreateInDatabase();
            execution.transaction().checkWritable("CREATE TOPIC");
            Ownership.assign(
                    topics.create(name, 1),
                    authority.rights().role(),
                    topics,
                    execution.services().loop());
        }
    }

    private void createTopic(Definition.CreateTopic statement) {
        authority.requireCreateInDatabase();
        checked(statement.options());
    }

    /** The owner of a schema may drop what is in it. */
    private void drop(Definition.Drop statement) {
        for (QualifiedName name : statement.names()) {
            if (relation(statement.kind(), name)
                    .filter(entry -> authority.rights().owns(Securable.schema(entry.schema())))
                    .isEmpty()) {
                owner(statement.kind(), name);
            }
        }
    }

    private void alter(Definition.Alter statement) {
        owner(statement.kind(), statement.name());
        Optional<CatalogEntry> relation = relation(statement.kind(), statement.name());
        for (Alteration alteration : statement.alterations()) {
            if (alteration instanceof Alteration.SetOptions set) {
                checked(set.options());
            } else if (alteration instanceof Alteration.SetPaused set && !set.paused()) {
                relation.filter(entry ->
                                !authority.mayRun(entry, execution.services().topics()))
                        .ifPresent(entry -> {
                            throw Authority.denied(entry).withDetail("Its role has lost a privilege that it needs.");
                        });
            } else if (alteration instanceof Alteration.Rename) {
                relation.ifPresentOrElse(
                        entry -> authority.requireCreate(entry.schema()), authority::requireCreateInDatabase);
            }
        }
    }

    private void owner(ObjectKind kind, QualifiedName name) {
        if (kind == ObjectKind.SCHEMA && name.schema() != null) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "improper qualified name (too many dotted names): " + name);
        }
        relation(kind, name).ifPresent(authority::requireOwner);
        securables.findOther(kind, name).ifPresent(named -> authority.requireOwner(named.object(), named.describe()));
    }

    private void inspect(ObjectKind kind, QualifiedName name) {
        relation(kind, name).ifPresent(authority::requireAny);
        securables
                .findOther(kind, name)
                .filter(named -> !authority.rights().hasAny(named.object()))
                .ifPresent(named -> {
                    throw Authority.refusal("permission denied for " + named.describe());
                });
    }

    private Optional<CatalogEntry> relation(ObjectKind kind, QualifiedName name) {
        return Securables.isRelation(kind) ? execution.names().find(name) : Optional.empty();
    }
}
