package io.frazil.core.error;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A failure that is reported to the user. Any other exception that reaches a client is a fault of Frazil's own.
 *
 * <p>Instances are immutable. Those without a cause carry no stack trace, because a stream can raise one per row.
 */
public final class SqlException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What drivers can read of an error besides its words. */
    public enum Part {
        /** Where in its input the statement failed. */
        CONTEXT,
        SCHEMA,
        TABLE,
        COLUMN,
        CONSTRAINT,
        /** The function of PostgreSQL's that raises it, by which drivers recognize an error that they can recover from. */
        ROUTINE
    }

    private final SqlState state;
    private final String message;
    private final @Nullable String detail;
    private final @Nullable String hint;
    private final int position;
    private final transient Map<Part, String> parts;

    public SqlException(SqlState state, String message) {
        this(state, message, null, null, 0, Map.of(), null);
    }

    public SqlException(SqlState state, String message, Throwable cause) {
        this(state, message, null, null, 0, Map.of(), cause);
    }

    private SqlException(
            SqlState state,
            String message,
            @Nullable String detail,
            @Nullable String hint,
            int position,
            Map<Part, String> parts,
            @Nullable Throwable cause) {
        super(message, cause, true, cause != null);
        this.state = state;
        this.message = message;
        this.detail = detail;
        this.hint = hint;
        this.position = position;
        this.parts = parts;
    }

    /** Refuses {@code feature}, a singular noun phrase such as "FULL JOIN LATERAL". */
    public static SqlException unsupported(String feature) {
        return new SqlException(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported");
    }

    /** Returns {@code failure} itself if it is meant for users, and otherwise an internal error that wraps it. */
    public static SqlException from(Throwable failure) {
        return failure instanceof SqlException known
                ? known
                : new SqlException(SqlState.INTERNAL_ERROR, "internal error: " + failure, failure);
    }

    public SqlException withDetail(@Nullable String newDetail) {
        return new SqlException(state, message, newDetail, hint, position, parts, getCause());
    }

    public SqlException withHint(@Nullable String newHint) {
        return new SqlException(state, message, detail, newHint, position, parts, getCause());
    }

    public SqlException with(Part part, String value) {
        Map<Part, String> more = new EnumMap<>(Map.of(part, value));
        parts.forEach(more::putIfAbsent);
        return new SqlException(state, message, detail, hint, position, Collections.unmodifiableMap(more), getCause());
    }

    /** Points at a character of the statement, counted from 1, unless this error already points at one. */
    public SqlException at(int newPosition) {
        return position > 0 ? this : new SqlException(state, message, detail, hint, newPosition, parts, getCause());
    }

    public SqlException withoutPosition() {
        return new SqlException(state, message, detail, hint, 0, parts, getCause());
    }

    /** The same error with its message, detail and hint edited. */
    public SqlException reworded(UnaryOperator<String> edit) {
        return new SqlException(
                state,
                edit.apply(message),
                detail == null ? null : edit.apply(detail),
                hint == null ? null : edit.apply(hint),
                position,
                parts,
                getCause());
    }

    public SqlState state() {
        return state;
    }

    /** Whether work in the background, such as a sink's, stops at this failure, because no retry can mend it. */
    public boolean isBeyondRetry() {
        return state == SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE || state == SqlState.DATA_CORRUPTED;
    }

    @Override
    public String getMessage() {
        return message;
    }

    public @Nullable String detail() {
        return detail;
    }

    public @Nullable String hint() {
        return hint;
    }

    public Map<Part, String> parts() {
        return parts;
    }

    /** The character of the statement at fault, counted from 1, or 0 if none is. */
    public int position() {
        return position;
    }
}
