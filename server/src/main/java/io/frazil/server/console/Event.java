package io.frazil.server.console;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of an answer. Its {@code type} is the name of its record. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
sealed interface Event {
    /** A script has begun, and can be cancelled under this name. */
    record Started(String run) implements Event {}

    /** A statement gives rows. */
    record Columns(List<Column> columns) implements Event {}

    record Rows(List<List<@Nullable String>> rows) implements Event {}

    /** A statement has ended. If {@code truncated}, it had more rows than were sent. */
    record Done(String tag, boolean truncated, long millis) implements Event {}

    record Notice(String severity, String message) implements Event {}

    /** An error. {@code position} counts the script's code points from 1, and is 0 if none is at fault. */
    record Failure(
            String state,
            String message,
            @Nullable String detail,
            @Nullable String hint,
            int position) implements Event {
        static Failure of(SqlException error) {
            return new Failure(
                    error.state().code(), error.getMessage(), error.detail(), error.hint(), error.position());
        }
    }

    /** The first rows of a watched relation, which replace those before. It is {@code polled} if it has no changes. */
    record Frame(int watch, List<Column> columns, List<List<@Nullable String>> rows, boolean truncated, boolean polled)
            implements Event {}

    /** The newest rows that a watched relation has gained, through {@code epoch}. */
    record Arrivals(int watch, List<Column> columns, List<List<@Nullable String>> rows, String epoch)
            implements Event {}

    /** A watched relation cannot be read for now. */
    record Unreadable(int watch, Failure failure) implements Event {}

    /** {@code type} is as SQL spells it, and {@code kind} its name in {@code pg_type}. */
    record Column(String name, String type, String kind) {
        static List<Column> of(List<Field> fields) {
            return fields.stream()
                    .map(field -> new Column(
                            field.name(),
                            field.type().toString(),
                            field.type().kind().catalogName()))
                    .toList();
        }
    }
}
