package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.Objects;

/** The errors of failing rows as rows themselves, so that they are stored, retracted and passed on like data. */
final class RowErrors {
    /** The SQLSTATE, the message and the detail. */
    static final List<SqlType> TYPES = List.of(SqlType.TEXT, SqlType.TEXT, SqlType.TEXT);

    static final List<Integer> COLUMNS = List.of(0, 1, 2);

    private RowErrors() {}

    static void append(SqlException error, long weight, Batch errors) {
        errors.column(0).appendBytes(Bytes.ofUtf8(error.state().code()));
        errors.column(1).appendBytes(Bytes.ofUtf8(error.getMessage()));
        errors.column(2).appendBytes(Bytes.ofUtf8(Objects.requireNonNullElse(error.detail(), "")));
        errors.endRow(weight);
    }

    static SqlException read(Batch errors, int row) {
        String detail = text(errors, 2, row);
        return new SqlException(SqlState.ofCode(text(errors, 0, row)), text(errors, 1, row))
                .withDetail(detail.isEmpty() ? null : detail);
    }

    private static String text(Batch errors, int column, int row) {
        return errors.column(column).getBytes(row, new Bytes()).toString();
    }
}
