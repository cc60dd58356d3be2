package io.frazil.core.session;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import org.apache.arrow.memory.OutOfMemoryException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a client is told of whatever has ended its statement, which may have run out of stack or memory. */
public final class StatementFailures {
    private static final Logger LOG = LoggerFactory.getLogger(StatementFailures.class);

    private StatementFailures() {}

    /** It also logs a failure that is not an ordinary error of SQL. */
    public static SqlException explain(Throwable failure) {
        SqlException error = translate(failure);
        if (error.state() == SqlState.INTERNAL_ERROR || !(failure instanceof SqlException)) {
            LOG.error("A statement failed", failure);
        }
        return error;
    }

    private static SqlException translate(Throwable failure) {
        if (failure instanceof StackOverflowError) {
            return new SqlException(SqlState.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded");
        }
        if (failure instanceof OutOfMemoryError || failure instanceof OutOfMemoryException) {
            return new SqlException(SqlState.OUT_OF_MEMORY, "out of memory").withDetail(failure.getMessage());
        }
        return SqlException.from(failure);
    }
}
