package io.frazil.functions;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/**
 * Bounds one call of a function whose work can grow faster than its arguments. In a view, such a call
 * holds up every other view. Steps are counted rather than time, so that a replay and a retraction fail as the first call
 * did. A step is about one comparison of two bytes.
 *
 * <p>A query is otherwise cancelled only between batches, so this also looks for that now and then.
 */
public final class Effort {
    /** What any call may take. */
    public static final long LEAST_STEPS = 1L << 30;

    private static final int STEPS_FOR_A_BYTE = 128;

    private static final long STEPS_BETWEEN_LOOKS = 1 << 22;

    private final QueryFacts query;
    private long left;
    private long untilLook = STEPS_BETWEEN_LOOKS;

    /** For all the calls at one place. */
    public Effort(QueryFacts query) {
        this.query = query;
    }

    /** Begins a call whose arguments have this size. */
    public Effort start(long argumentBytes) {
        left = allowed(argumentBytes);
        return this;
    }

    public void spend(long steps) {
        left -= steps;
        if (left < 0) {
            throw exceeded();
        }
        untilLook -= steps;
        if (untilLook < 0) {
            untilLook = STEPS_BETWEEN_LOOKS;
            query.checkCancelled();
        }
    }

    /** For a call that adds up its own steps. */
    public static void check(long steps, long argumentBytes) {
        if (steps > allowed(argumentBytes)) {
            throw exceeded();
        }
    }

    private static long allowed(long argumentBytes) {
        return LEAST_STEPS + STEPS_FOR_A_BYTE * argumentBytes;
    }

    private static SqlException exceeded() {
        return new SqlException(SqlState.PROGRAM_LIMIT_EXCEEDED, "searching one value takes too many steps")
                .withHint("Use a simpler pattern, or shorter values.");
    }
}
