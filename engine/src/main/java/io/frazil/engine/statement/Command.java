package io.frazil.engine.statement;

import io.frazil.core.session.Result;
import io.frazil.core.type.ColumnOrigin;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.engine.session.Execution;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A prepared statement. Immutable, so that sessions can share it. */
@FunctionalInterface
public interface Command {
    Result run(Execution execution, List<Datum> parameters);

    default List<SqlType> parameterTypes() {
        return List.of();
    }

    /** The columns of its rows, if it gives rows. */
    default Optional<List<Field>> columns() {
        return Optional.empty();
    }

    /** The origin of each of its columns, or none at all if they are not known. */
    default List<ColumnOrigin> origins() {
        return List.of();
    }

    /** Whether it still means what its text does, or must be prepared again. */
    default boolean isValidFor(Execution execution) {
        return true;
    }

    /** Whether it has a plan, which is valid only for a role that has the privileges that it needs. */
    default boolean isPlanned() {
        return false;
    }

    /** The table that it changes, if running it again would settle a conflict. */
    default OptionalLong writtenTable() {
        return OptionalLong.empty();
    }

    /** Whether a run takes only microseconds, or else finds out in that time that it would block. */
    default boolean isBrief() {
        return false;
    }
}
