package io.frazil.core.form;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyFormTest {
    @Property(seed = "4", tries = 5000)
    void keysSortAsValuesDoAndNoneIsAPrefix(@ForAll long seed, @ForAll boolean descending, @ForAll boolean nullsFirst) {
        RandomValues values = new RandomValues(seed);
        SqlType type = values.type();
        Cell left = values.nullable(type);
        Cell right = values.nullable(type);
        KeyForm form = KeyForm.of(type, descending, nullsFirst);
        byte[] leftKey = key(form, left);
        byte[] rightKey = key(form, right);
        boolean reversed = (left.isNull() || right.isNull()) ? nullsFirst : descending;
        int expected = Integer.signum(ValueComparator.of(type).compare(left, right)) * (reversed ? -1 : 1);

        assertThat(Integer.signum(Arrays.compareUnsigned(leftKey, rightKey))).isEqualTo(expected);
        assertThat(Arrays.mismatch(leftKey, rightKey)).isLessThan(Math.min(leftKey.length, rightKey.length));
    }

    @Property(seed = "5", tries = 300)
    void aColumnGivesTheSameKeyAsACell(@ForAll long seed, @ForAll boolean descending) {
        RandomValues values = new RandomValues(seed);
        SqlType type = values.type();
        Cell value = values.nullable(type);
        KeyForm form = KeyForm.of(type, descending, false);
        try (RootAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator)) {
            Column column = workspace.newColumn(type);
            column.append(value);
            Bytes key = new Bytes();
            form.write(column, 0, key);

            assertThat(key.toArray()).isEqualTo(key(form, value));
        }
    }

    @Test
    void jsonSortsAsInPostgres() {
        assertAscending(
                SqlType.JSONB,
                "[]; null; \"\"; \"a\"; -1; 2; 10; false; true; [null]; [9]; [[]]; [1, 1]; {}; {\"aa\": 1}; {\"b\": 0};"
                        + " {\"b\": 1}; {\"a\": 0, \"b\": 0}");
    }

    @Test
    void membersSortInTurnWithNullsLast() {
        assertAscending(TextFormTest.type("text[]"), "{}; {\"\"}; {a}; {a,a}; {a,NULL}; {ab}; {NULL}");
        assertAscending(TextFormTest.type("pair"), "(1,a); (1,b); (1,); (2,a); (,a); (,)");
    }

    /** Keys are stored. If one of these changes, existing data can no longer be found. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int2 | 0 | 80
            int4 | -1 | 7f
            int8 | 256 | 820100
            int8 | -257 | 7dfeff
            bool | t | 8101
            date | 1970-01-03 | 8102
            timestamp | infinity | 887fffffffffffffff
            float4 | -0 | 018000000000000000
            float8 | -1 | 01400fffffffffffff
            numeric | 123.40 | 0481030d2300
            numeric | -0.05 | 0280ccff
            numeric | 0.00 | 03
            numeric | NaN | 06
            text | ab | 01616200
            bytea | \\x0001 | 0100ff010000
            interval | 1 mon 25 hours | 811f84d693a400
            jsonb | {"a": [true]} | 0781010361000681010501
            int4[] | {1,NULL} | 018101ff00
            pair | (0,a) | 018001610000
            """)
    void theLayoutIsFixed(String typeName, String text, String hex) {
        assertThat(HexFormat.of().formatHex(key(TextFormTest.type(typeName), text)))
                .isEqualTo(hex);
    }

    private static void assertAscending(SqlType type, String values) {
        List<String> keys = Arrays.stream(values.split("; ", -1))
                .map(text -> HexFormat.of().formatHex(key(type, text)))
                .toList();
        assertThat(keys).isSorted().doesNotHaveDuplicates();
    }

    private static byte[] key(SqlType type, String text) {
        return key(
                KeyForm.ascending(type),
                TextForm.parse(type, text, ZoneOffset.UTC).toCell());
    }

    private static byte[] key(KeyForm form, Cell value) {
        Bytes key = new Bytes();
        form.write(value, key);
        return key.toArray();
    }
}
