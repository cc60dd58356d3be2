package io.frazil.kafka.source;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.source.SourceColumn.Part;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The names and types of INCLUDE columns. */
final class Includes {
    /** RisingWave's prefix for a column without an alias, so that its users' queries carry over. */
    private static final String NAME_PREFIX = "_rw_kafka_";

    private static final List<SqlType> BYTES_OR_TEXT = List.of(SqlType.BYTEA, SqlType.TEXT, SqlType.VARCHAR);
    private static final SqlType HEADERS = SqlType.arrayOf(
            SqlType.structOf(List.of(new Field("key", SqlType.TEXT), new Field("value", SqlType.BYTEA))));

    private Includes() {}

    static SourceColumn column(String word, @Nullable String header, @Nullable SqlType type, @Nullable String alias) {
        String name = word.toLowerCase(Locale.ROOT);
        List<SqlType> types = switch (name) {
            case "key" -> BYTES_OR_TEXT;
            case "partition" -> List.of(SqlType.INT4);
            case "offset" -> List.of(SqlType.INT8);
            case "timestamp" -> List.of(SqlType.TIMESTAMPTZ);
            case "payload" -> List.of(SqlType.JSONB);
            case "header" -> header == null ? List.of(HEADERS) : BYTES_OR_TEXT;
            default ->
                throw new SqlException(SqlState.SYNTAX_ERROR, "cannot INCLUDE \"" + word + "\"")
                        .withHint("A source can include key, partition, offset, timestamp, header or payload.");
        };
        Part part = Part.valueOf(name.toUpperCase(Locale.ROOT));
        if (header != null && part != Part.HEADER) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "INCLUDE " + name + " takes no header name");
        }
        if (type != null && !types.contains(type)) {
            throw new SqlException(SqlState.DATATYPE_MISMATCH, "INCLUDE " + name + " cannot be of type " + type)
                    .withHint("Leave the type out to get " + types.get(0) + ".");
        }
        String defaultName = NAME_PREFIX + name + (header == null ? "" : "_" + header);
        return new SourceColumn(
                alias == null ? defaultName : alias, type == null ? types.get(0) : type, false, part, header);
    }
}
