package io.frazil.kafka.sink;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextJsonEncoder;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** Writes some columns of rows as JSON objects, each value as {@code to_json} does in UTC. Serves one thread. */
final class JsonObjects {
    private final Member[] members;
    private final Decimal number = new Decimal();
    private final Cell trimmed = new Cell();

    /** A column, with its name as it stands before its value. */
    private record Member(int column, Bytes name, TextJsonEncoder values, boolean trimsScale) {}

    private JsonObjects(List<Field> columns, List<Integer> chosen, boolean isKey) {
        members = chosen.stream()
                .map(column -> {
                    SqlType type = columns.get(column).type();
                    return new Member(
                            column,
                            quote(columns.get(column).name()).appendByte(':'),
                            new TextJsonEncoder(type, ZoneOffset.UTC),
                            isKey && type.kind() == TypeKind.NUMERIC && !type.hasPrecision());
                })
                .toArray(Member[]::new);
    }

    static JsonObjects ofRows(List<Field> columns) {
        return new JsonObjects(
                columns, IntStream.range(0, columns.size()).boxed().toList(), false);
    }

    /** Kafka compares keys as bytes, so here 1.0 and 1.00 are both written as 1. */
    static JsonObjects ofKeys(List<Field> columns, List<Integer> key) {
        return new JsonObjects(columns, key, true);
    }

    static Bytes quote(String text) {
        Cell string = new Cell();
        string.startBytes().appendUtf8(text);
        Bytes quoted = new Bytes();
        new TextJsonEncoder(SqlType.TEXT, ZoneOffset.UTC).append(string, quoted);
        return quoted;
    }

    void append(Cell[] row, Bytes out) {
        out.appendByte('{');
        for (int i = 0; i < members.length; i++) {
            Member member = members[i];
            Cell value = row[member.column];
            if (member.trimsScale && !value.isNull()) {
                number.read(value.bytes()).trimScale().write(trimmed.startBytes());
                value = trimmed;
            }
            if (i > 0) {
                out.appendByte(',');
            }
            member.values.append(value, out.append(member.name));
        }
        out.appendByte('}');
    }
}
