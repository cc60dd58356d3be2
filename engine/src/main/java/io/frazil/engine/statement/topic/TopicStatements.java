package io.frazil.engine.statement.topic;

import static java.util.stream.Collectors.joining;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.session.Session;
import io.frazil.engine.authority.Ownership;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.Lookup;
import io.frazil.engine.statement.relation.Removal;
import io.frazil.engine.statement.relation.SqlText;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicSettings;
import io.frazil.kafka.topic.Topics;
import io.frazil.sql.syntax.Alteration;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Option;
import io.frazil.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** CREATE, ALTER, DROP and SHOW CREATE TOPIC. Topics are no part of the catalog, so no transaction can undo these. */
public final class TopicStatements {
    private TopicStatements() {}

    public static String create(Definition.CreateTopic statement, Execution execution) {
        String tag = "CREATE TOPIC";
        checkAllowed(tag, execution);
        Options options = execution.options(statement.options());
        TopicSettings settings = TopicOptions.set(TopicSettings.DEFAULT, options);
        int partitions = TopicOptions.partitions(options).orElse(1);
        String name = statement.name().text();
        try {
            Topics topics = execution.services().topics();
            topics.checkCreate(name, partitions);
            UnaryOperator<TopicSettings> archiving = TopicArchiving.prepare(name, settings, options, execution);
            Ownership.assign(
                    topics.create(name, partitions, archiving.apply(settings)),
                    execution.authority().rights().role(),
                    topics,
                    execution.services().loop());
        } catch (SqlException e) {
            if (!statement.ifNotExists() || e.state() != SqlState.DUPLICATE_OBJECT) {
                throw e;
            }
            execution.session().notice(Notice.of("topic \"" + name + "\" already exists, skipping"));
        }
        return tag;
    }

    public static void alter(Definition.Alter statement, Execution execution) {
        checkAllowed("ALTER TOPIC", execution);
        Topics topics = execution.services().topics();
        find(statement.name(), statement.ifExists(), execution).ifPresent(topic -> {
            Options given = statement.alterations().stream()
                    .flatMap(alteration -> alteration instanceof Alteration.SetOptions set
                            ? Stream.of(execution.options(set.options()))
                            : Stream.empty())
                    .reduce(Options.NONE, Options::with);
            Optional<Integer> partitions =
                    TopicOptions.partitions(given).filter(count -> count != topic.partitionCount());
            partitions.ifPresent(count -> topics.checkGrow(topic.name(), count));
            // All else is checked before an archive's table is made.
            UnaryOperator<TopicSettings> archiving = TopicArchiving.prepare(
                    topic.name(), altered(topic, topic.settings(), statement, execution), given, execution);
            topics.alter(topic.name(), settings -> archiving.apply(altered(topic, settings, statement, execution)));
            partitions.ifPresent(count -> topics.grow(topic.name(), count));
        });
    }

    public static void drop(Definition.Drop statement, Execution execution) {
        checkAllowed("DROP TOPIC", execution);
        List<String> names = statement.names().stream()
                .flatMap(name -> find(name, statement.ifExists(), execution).stream())
                .map(Topic::name)
                .toList();
        for (String name : names) {
            Removal.remove(
                    "topic " + name, Set.of(), catalog -> usersOf(name, catalog), statement.cascade(), execution);
        }
        // The relations must be gone for good before their records are.
        execution.releaseMoment();
        execution.session().commitImplicit();
        names.forEach(execution.services().topics()::drop);
    }

    public static Optional<Topic> find(QualifiedName name, boolean ifExists, Execution execution) {
        if (name.schema() != null) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "a topic is in no schema")
                    .withHint("Put a name that has a dot in double quotes.");
        }
        Optional<Topic> found = execution.services().topics().find(name.name());
        if (found.isEmpty()) {
            Lookup.missing(SqlState.UNDEFINED_OBJECT, "topic \"" + name.name() + "\"", ifExists, execution);
        }
        return found;
    }

    public static String createStatement(Topic topic, Execution execution) {
        return "CREATE TOPIC " + SqlText.identifier(topic.name())
                + Stream.concat(
                                TopicOptions.spell(topic),
                                TopicArchiving.spell(topic, execution.services().archives()))
                        .collect(joining(", ", " WITH (", ")"));
    }

    private static TopicSettings altered(
            Topic topic, TopicSettings settings, Definition.Alter statement, Execution execution) {
        TopicSettings result = settings;
        for (Alteration alteration : statement.alterations()) {
            if (alteration instanceof Alteration.SetOptions set) {
                result = TopicOptions.set(result, execution.options(set.options()));
            } else if (alteration instanceof Alteration.ResetOptions reset) {
                TopicArchiving.checkReset(topic, Option.collect(reset.options()));
                result = TopicOptions.reset(result, Option.collect(reset.options()));
            } else {
                throw SqlException.unsupported("this change to a topic").withHint("ALTER TOPIC takes SET and RESET.");
            }
        }
        return result;
    }

    private static List<CatalogEntry> usersOf(String topic, CatalogState catalog) {
        return catalog.withDependants(entry -> entry.body().ownTopic().equals(Optional.of(topic)));
    }

    private static void checkAllowed(String tag, Execution execution) {
        execution.transaction().checkWritable(tag);
        if (execution.session().status() != Session.TransactionStatus.IDLE) {
            throw new SqlException(SqlState.ACTIVE_SQL_TRANSACTION, tag + " cannot run inside a transaction block");
        }
    }
}
