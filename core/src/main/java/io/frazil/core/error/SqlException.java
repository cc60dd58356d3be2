package io.frazil.core.error;

import org.jspecify.annotations.Nullable;

/**
 * A failure that is reported to the user. Any other exception that reaches a client is a fault of Frazil's own.
 *
 * <p>Instances are immutable. Those without a cause carry no stack trace, because a stream can raise one per row.
 */
public final class SqlException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final SqlState state;
    private final String message;
    private final @Nullable String detail;
    private final @Nullable String hint;
    private final int position;

    public SqlException(SqlState state, String message) {
        this(state, message, null, null, 0, null);
    }

    public SqlException(SqlState state, String message, Throwable cause) {
        this(state, message, null, null, 0, cause);
    }

    private SqlException(
            SqlState state,
            String message,
            @Nullable String detail,
            @Nullable String hint,
            int position,
            @Nullable Throwable cause) {
        super(message, cause, true, cause != null);
        this.state = state;
        this.message = message;
        this.detail = detail;
        this.hint = hint;
        this.position = position;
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
        return new SqlException(state, message, newDetail, hint, position, getCause());
    }

    public SqlException withHint(@Nullable String newHint) {
        return new SqlException(state, message, detail, newHint, position, getCause());
    }

    /** Points at a character of the statement, counted from 1, unless this error already points at one. */
    public SqlException at(int newPosition) {
        return position > 0 ? this : new SqlException(state, message, detail, hint, newPosition, getCause());
    }

    public SqlState state() {
        return state;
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

    /** The character of the statement at fault, counted from 1, or 0 if none is. */
    public int position() {
        return position;
    }
}
