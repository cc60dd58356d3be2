package io.frazil.kafka.format.value;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Puts together the SQL types that one schema suggests. What SQL has no type for is {@code jsonb}. */
public final class SuggestedTypes {
    private static final int MAX_DEPTH = 16;

    /** A schema that uses each type twice in the next can spell out more fields than memory holds. */
    private static final int MAX_FIELDS = 10_000;

    private final Set<Object> open = new HashSet<>();
    private int fields;

    public static SqlType arrayOf(SqlType element) {
        return element.kind() == TypeKind.ARRAY ? SqlType.JSONB : SqlType.arrayOf(element);
    }

    /** The fields of a record, which {@code members} gives. None if the record is inside itself, or too deep. */
    public List<Field> fieldsOf(Object record, Supplier<List<Field>> members) {
        if (open.size() == MAX_DEPTH || !open.add(record)) {
            return List.of();
        }
        List<Field> found = members.get();
        open.remove(record);
        fields += found.size();
        if (fields > MAX_FIELDS) {
            throw new SqlException(
                            SqlState.PROGRAM_LIMIT_EXCEEDED, "the schema has more than " + MAX_FIELDS + " fields")
                    .withHint("Declare the columns that you need.");
        }
        return found;
    }

    public static SqlType structOf(List<Field> members) {
        return members.isEmpty() ? SqlType.JSONB : SqlType.structOf(members);
    }
}
