package io.frazil.iceberg.schema;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Narrows a query's column types to those that Iceberg can hold, or refuses them. */
public final class StoredTypes {
    private static final int MAX_PRECISION = 38;
    private static final int DEFAULT_SCALE = 18;

    private StoredTypes() {}

    /**
     * The columns with a precision and scale on every numeric.
     *
     * @param inferredScales by column index, the scales that unconstrained numerics are known to have
     */
    public static List<Field> of(List<Field> columns, Map<Integer, Integer> inferredScales, Consumer<Notice> notices) {
        if (columns.isEmpty()) {
            throw SqlException.unsupported("a sink without columns");
        }
        return fields("", columns, inferredScales, notices);
    }

    /** Whether Iceberg lacks a type, and holds its text form instead. */
    public static boolean isStoredAsText(SqlType type) {
        return type.kind() == TypeKind.INTERVAL || type.kind() == TypeKind.JSONB || type.kind() == TypeKind.JSON;
    }

    private static List<Field> fields(
            String prefix, List<Field> fields, Map<Integer, Integer> inferredScales, Consumer<Notice> notices) {
        Set<String> names = new HashSet<>();
        List<Field> stored = new ArrayList<>();
        for (Field field : fields) {
            String path = prefix + field.name();
            if (!names.add(field.name())) {
                throw new SqlException(SqlState.DUPLICATE_COLUMN, "column \"" + path + "\" specified more than once");
            }
            int scale = inferredScales.getOrDefault(stored.size(), DEFAULT_SCALE);
            stored.add(new Field(field.name(), type(path, field.type(), scale, notices)));
        }
        return stored;
    }

    private static SqlType type(String path, SqlType type, int inferredScale, Consumer<Notice> notices) {
        return switch (type.kind()) {
            case NUMERIC -> type.hasPrecision() ? constrained(path, type) : unconstrained(path, inferredScale, notices);
            case ARRAY -> SqlType.arrayOf(type(path, type.element(), inferredScale, notices));
            case STRUCT -> {
                if (type.fields().isEmpty()) {
                    throw refusal(path, type);
                }
                yield SqlType.structOf(fields(path + ".", type.fields(), Map.of(), notices));
            }
            case UNKNOWN, XID, PG_NODE_TREE, ACLITEM, VOID -> throw refusal(path, type);
            default -> {
                if (type.kind().isNamedOid() || type.isVector()) {
                    throw refusal(path, type);
                }
                yield type;
            }
        };
    }

    /** Iceberg's scale lies between 0 and the precision, and PostgreSQL's need not. */
    private static SqlType constrained(String path, SqlType type) {
        int scale = Math.max(0, type.scale());
        int precision = Math.max(0, type.precision() - type.scale()) + scale;
        if (precision > MAX_PRECISION) {
            throw refusal(path, type).withHint("Cast it to a numeric of at most 38 digits, or to text.");
        }
        return SqlType.numeric(precision, scale);
    }

    private static SqlType unconstrained(String path, int inferredScale, Consumer<Notice> notices) {
        int scale = inferredScale > MAX_PRECISION ? DEFAULT_SCALE : Math.max(0, inferredScale);
        notices.accept(Notice.of("column \"" + path + "\" is stored as decimal(38, " + scale + "), and rounded to "
                + scale + " decimal places"));
        return SqlType.numeric(MAX_PRECISION, scale);
    }

    private static SqlException refusal(String path, SqlType type) {
        return new SqlException(
                SqlState.FEATURE_NOT_SUPPORTED, "column \"" + path + "\" has type " + type + ", which Iceberg lacks");
    }
}
