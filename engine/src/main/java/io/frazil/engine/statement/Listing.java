package io.frazil.engine.statement;

import io.frazil.core.session.Result;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.engine.session.Execution;
import io.frazil.engine.system.RowBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** A command that gives a few rows of text, such as SHOW. */
record Listing(String tag, List<String> names, List<SqlType> parameterTypes, BiConsumer<Execution, RowBuffer> fill)
        implements Command {
    static Listing shown(List<String> names, BiConsumer<Execution, RowBuffer> fill) {
        return new Listing("SHOW", names, List.of(), fill);
    }

    @Override
    public Optional<List<Field>> columns() {
        return Optional.of(
                names.stream().map(name -> new Field(name, SqlType.TEXT)).toList());
    }

    @Override
    public Result run(Execution execution, List<Datum> parameters) {
        RowBuffer rows = new RowBuffer(Field.types(columns().orElseThrow()));
        fill.accept(execution, rows);
        return new Result.Rows(rows.scan(execution.allocator()), tag, false);
    }
}
