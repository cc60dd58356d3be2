package io.frazil.engine.statement;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.session.Result;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.engine.session.Execution;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** A command that does something with the rows of another, and takes the same parameters. */
record WrappingCommand(Command source, Use use) implements Command {
    /** Makes the result. It may open the source's rows, once, and then owns them. */
    interface Use {
        Result apply(Supplier<BatchCursor> rows, Execution execution);
    }

    @Override
    public Result run(Execution execution, List<Datum> parameters) {
        return use.apply(() -> ((Result.Rows) source.run(execution, parameters)).cursor(), execution);
    }

    @Override
    public List<SqlType> parameterTypes() {
        return source.parameterTypes();
    }

    @Override
    public boolean isValidFor(Execution execution) {
        return source.isValidFor(execution);
    }

    @Override
    public OptionalLong writtenTable() {
        return source.writtenTable();
    }
}
