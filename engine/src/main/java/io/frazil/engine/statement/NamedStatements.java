package io.frazil.engine.statement;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.Values;
import io.frazil.core.session.Result;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.engine.session.Execution;
import io.frazil.executor.query.Query;
import io.frazil.sql.syntax.SessionCommand;
import io.frazil.sql.syntax.Statement;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** PREPARE, EXECUTE and DEALLOCATE. As in PostgreSQL, a rollback undoes none of them. */
final class NamedStatements {
    private NamedStatements() {}

    static String prepare(SessionCommand.Prepare statement, Commands commands, Execution execution) {
        List<SqlType> types = statement.parameterTypes().stream()
                .map(type -> execution.binder().type(type).withoutModifiers())
                .toList();
        Prepared.Preparer preparer =
                (submitted, declared, current) -> commands.prepare(submitted.parsed(), declared, current);
        execution
                .session()
                .listener()
                .addPreparedStatement(
                        statement.name(),
                        new Prepared(Submitted.of(statement.statement()), types, preparer, execution));
        return "PREPARE";
    }

    static Command execute(SessionCommand.Execute statement, Preparation preparation) {
        Prepared prepared = find(statement, preparation.execution());
        Statement tree = prepared.statement().parsed().tree();
        if (tree instanceof SessionCommand.Execute) {
            throw SqlException.unsupported("EXECUTE of another EXECUTE");
        }
        return new Execute(statement, prepared);
    }

    static String deallocate(SessionCommand.Deallocate statement, Execution execution) {
        String name = statement.name();
        if (name == null) {
            execution.session().listener().preparedStatementsDropped();
            return "DEALLOCATE ALL";
        }
        if (!execution.session().listener().dropPreparedStatement(name)) {
            throw new SqlException(
                    SqlState.INVALID_SQL_STATEMENT_NAME, "prepared statement \"" + name + "\" does not exist");
        }
        return "DEALLOCATE";
    }

    private static Prepared find(SessionCommand.Execute statement, Execution execution) {
        return (Prepared) execution.session().listener().preparedStatement(statement.name());
    }

    private record Execute(SessionCommand.Execute statement, Prepared prepared) implements Command {
        @Override
        public Result run(Execution execution, List<Datum> parameters) {
            return prepared.current(execution).run(execution, arguments(execution));
        }

        @Override
        public Optional<List<Field>> columns() {
            return prepared.command().columns();
        }

        @Override
        public boolean isValidFor(Execution execution) {
            return find(statement, execution).equals(prepared);
        }

        @Override
        public OptionalLong writtenTable() {
            return prepared.command().writtenTable();
        }

        private List<Datum> arguments(Execution execution) {
            List<SqlType> types = prepared.parameterTypes();
            if (types.isEmpty()) {
                return List.of();
            }
            List<Term> terms = statement.arguments();
            if (terms.size() != types.size()) {
                throw new SqlException(
                                SqlState.SYNTAX_ERROR,
                                "wrong number of parameters for prepared statement \"" + statement.name() + "\"")
                        .withDetail("Expected " + types.size() + " parameters but got " + terms.size() + ".");
            }
            List<Expression> row = IntStream.range(0, types.size())
                    .mapToObj(i -> execution.binder().argument(terms.get(i), types.get(i)))
                    .toList();
            Query query = execution.compile(new Plan(
                    new Values(List.of(row), types),
                    execution.session().settings().zone(),
                    false,
                    List.of(),
                    true));
            List<Datum> values = new ArrayList<>();
            try (BatchCursor computed = execution.open(query, List.of())) {
                computed.drainTo(batch -> {
                    for (int i = 0; i < types.size() && !batch.isEmpty(); i++) {
                        values.add(Datum.of(types.get(i), batch.column(i).get(0, new Cell())));
                    }
                });
            }
            return values;
        }
    }
}
