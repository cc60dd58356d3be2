package io.frazil.engine.statement;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.PlanSettings;
import io.frazil.sql.binder.Literals;
import io.frazil.sql.parser.LiftedText;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Prepares statements, and keeps the plans of recent queries and modifications for all sessions. Thread-safe.
 *
 * <p>Statements that differ only in {@linkplain LiftedText lifted} constants share a {@link Template}. Whatever goes
 * wrong on that way, the statement is then prepared as it was written, so every error is that of its own text.
 */
public final class PlanCache {
    private static final int MOST_PLANS = 1000;

    private record Key(String text, List<SqlType> parameterTypes, PlanSettings settings) {}

    private final Commands commands = new Commands();
    private final Cache<Key, PlannedCommand> plans =
            CacheBuilder.newBuilder().maximumSize(MOST_PLANS).build();

    /** Empty for a text that cannot do without its constants. */
    private final Cache<Key, Optional<Template>> templates =
            CacheBuilder.newBuilder().maximumSize(MOST_PLANS).build();

    public Command prepare(Submitted statement, List<SqlType> declaredTypes, Execution execution) {
        LiftedText lifted = statement.lifted();
        if (lifted == null) {
            return plan(statement, declaredTypes, execution);
        }
        if (lifted.literals().isEmpty() || !declaredTypes.isEmpty()) {
            return asWritten(statement, declaredTypes, execution);
        }
        List<Datum> constants = new ArrayList<>(lifted.literals().size());
        List<SqlType> types = new ArrayList<>(lifted.literals().size());
        for (Term.Literal literal : lifted.literals()) {
            Datum constant = Literals.value(literal);
            constants.add(constant);
            types.add(constant.type());
        }
        Key key = new Key(lifted.text(), types, execution.session().planSettings());
        Optional<Template> known = templates.getIfPresent(key);
        boolean isCurrent = known != null && (known.isEmpty() || known.get().isValidFor(execution));
        Optional<Template> template = known != null && isCurrent ? known : template(key, execution);
        Command command = template.flatMap(found -> found.with(constants, execution))
                .orElseGet(() -> asWritten(statement, declaredTypes, execution));
        // Only now: a text that fails either way, perhaps for want of a table, says nothing about its constants.
        if (!isCurrent) {
            templates.put(key, template);
        }
        return command;
    }

    private Optional<Template> template(Key key, Execution execution) {
        execution.session().checkMayBlock();
        try {
            Command command = commands.prepare(SqlParser.parse(key.text).get(0), key.parameterTypes, execution);
            return Optional.ofNullable(reusable(command, execution))
                    .flatMap(
                            planned -> Template.of(planned, execution.services().functions()));
        } catch (SqlException e) {
            return Optional.empty();
        }
    }

    private Command asWritten(Submitted statement, List<SqlType> declaredTypes, Execution execution) {
        Key key = new Key(
                statement.text(),
                List.copyOf(declaredTypes),
                execution.session().planSettings());
        PlannedCommand known = plans.getIfPresent(key);
        if (known != null && known.isValidFor(execution)) {
            return known;
        }
        Command command = plan(statement, declaredTypes, execution);
        PlannedCommand reusable = reusable(command, execution);
        if (reusable != null) {
            plans.put(key, reusable);
        }
        return command;
    }

    private Command plan(Submitted statement, List<SqlType> declaredTypes, Execution execution) {
        execution.session().checkMayBlock();
        return commands.prepare(statement.parsed(), declaredTypes, execution);
    }

    private static @Nullable PlannedCommand reusable(Command command, Execution execution) {
        return command instanceof PlannedCommand planned && planned.isValidFor(execution) ? planned : null;
    }
}
