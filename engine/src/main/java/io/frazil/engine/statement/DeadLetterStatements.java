package io.frazil.engine.statement;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.session.Result;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.epoch.Commit;
import io.frazil.engine.pipeline.DeadLetters;
import io.frazil.engine.pipeline.Replayed;
import io.frazil.engine.session.Execution;
import io.frazil.engine.system.RowBuffer;
import io.frazil.sql.syntax.Alteration;
import io.frazil.sql.syntax.Option;
import io.frazil.sql.syntax.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** REPLAY DEAD LETTERS, and the retention of dead letters. Each is a commit of its own. */
final class DeadLetterStatements {
    private static final String REPLAY = "REPLAY DEAD LETTERS";
    private static final String RETENTION = "retention";
    private static final Duration LONGEST_RETENTION = Duration.ofDays(36_600);
    private static final List<Field> OUTCOME = Stream.of("replayed", "superseded", "remaining")
            .map(name -> new Field(name, SqlType.INT8))
            .toList();

    private DeadLetterStatements() {}

    static Command replay(Statement.Replay statement) {
        return new Command() {
            @Override
            public Optional<List<Field>> columns() {
                return Optional.of(OUTCOME);
            }

            @Override
            public Result run(Execution execution, List<Datum> parameters) {
                Replayed done = replay(execution.names().get(statement.relation()), execution);
                RowBuffer rows = new RowBuffer(Field.types(OUTCOME));
                rows.add(done.replayed(), done.superseded(), done.remaining());
                return new Result.Rows(rows.scan(execution.allocator()), REPLAY, false);
            }
        };
    }

    /** The journal has the replay as a change of the catalog, and recovery does it again from the same letters. */
    private static Replayed replay(CatalogEntry relation, Execution execution) {
        checkAlone(REPLAY, execution);
        if (relation.body().connector().isEmpty()) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, relation.describe() + " has no records to replay")
                    .withHint("The dead letters of a source, or of a table with a connector, can be replayed.");
        }
        execution.transaction().checkDiskSpace();
        execution.releaseMoment();
        CompletableFuture<Replayed> outcome = new CompletableFuture<>();
        UnaryOperator<CatalogState> edit = catalog -> {
            CatalogEntry current = catalog.get(relation.id());
            return catalog.with(current.withConnector(
                    current.body().connector().orElseThrow().replayedOnceMore()));
        };
        Commit.Precondition listen = (pipeline, edited) -> pipeline.afterReplay(relation.id(), outcome::complete);
        execution
                .services()
                .loop()
                .commit(new Commit(List.of(), Map.of(), edit, List.of(listen), true, null), execution.session());
        return outcome.join();
    }

    /** ALTER TABLE frazil_catalog.dead_letters. */
    static void alter(List<Alteration> alterations, Execution execution) {
        if (alterations.size() != 1 || !(alterations.get(0) instanceof Alteration.SetOptions set)) {
            throw SqlException.unsupported("altering the dead letters, but for their retention")
                    .withHint("Use SET (retention = '30 days').");
        }
        checkAlone("setting the retention of dead letters", execution);
        Options options = Option.collect(set.options());
        options.check(List.of(RETENTION), List.of());
        Optional<Duration> retention = options.required(RETENTION).strip().equalsIgnoreCase("forever")
                ? Optional.empty()
                : options.duration(RETENTION, Duration.ofSeconds(1), LONGEST_RETENTION);
        execution.services().loop().commit(Commit.of(DeadLetters.keepingFor(retention)), execution.session());
    }

    private static void checkAlone(String command, Execution execution) {
        execution.transaction().checkWritable(command);
        if (!execution.transaction().canStartAgain()) {
            throw new SqlException(SqlState.ACTIVE_SQL_TRANSACTION, command + " cannot run inside a transaction block");
        }
    }
}
