package io.frazil.core.session;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.type.Field;
import java.util.List;

/** What a statement gave. */
public sealed interface Result {
    /** A statement without rows, and its command tag, such as {@code INSERT 0 2}. */
    record Done(String tag) implements Result {}

    /**
     * Rows in order. A row is sent as many times as its weight, which is positive. The caller closes the cursor, which
     * stays readable after {@link Session#sync} and while other statements run.
     *
     * @param tag the command tag, or its beginning if {@code counted}
     * @param counted whether the tag ends in a space and the number of rows sent, as {@code SELECT 2} does
     */
    record Rows(BatchCursor cursor, String tag, boolean counted) implements Result {}

    /** The rows of COPY TO STDOUT, as in {@link Rows}. The statement itself {@linkplain PreparedStatement#returnsRows returns none}. */
    record Copy(BatchCursor cursor, List<Field> columns, CopyFormat format) implements Result {}
}
