package io.frazil.core.form;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.DateUnit;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.Zones;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFormTest {
    /** A type by its catalog name, with modifiers or brackets. A {@code pair} is a struct of an integer and a text. */
    static SqlType type(String name) {
        if (name.endsWith("[]")) {
            return SqlType.arrayOf(type(name.substring(0, name.length() - 2)));
        }
        if (name.equals("pair")) {
            return SqlType.structOf(List.of(new Field("a", SqlType.INT4), new Field("b", SqlType.TEXT)));
        }
        String[] parts = name.replace(")", "").split("[(,]", -1);
        TypeKind kind = Arrays.stream(TypeKind.values())
                .filter(candidate -> candidate.catalogName().equals(parts[0]))
                .findFirst()
                .orElseThrow();
        int precision = parts.length > 1 ? Integer.parseInt(parts[1]) : SqlType.UNSPECIFIED;
        return new SqlType(kind, precision, parts.length > 2 ? Integer.parseInt(parts[2]) : 0, List.of());
    }

    @Test
    void readsAndPrintsAsPostgresDoes() throws IOException {
        SoftAssertions softly = new SoftAssertions();
        try (InputStream recorded = getClass().getResourceAsStream("/text-forms.txt")) {
            new String(recorded.readAllBytes(), UTF_8).lines().skip(1).forEach(line -> {
                String[] parts = line.split("\\|", 4);
                String input = parts[2].substring(1, parts[2].length() - 1);
                softly.assertThat(outcome(parts[0], input, Zones.forSetting(parts[1])))
                        .as(line)
                        .isEqualTo(parts[3]);
            });
        }
        softly.assertAll();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            varchar(2) | 'éé  ' | [éé]
            varchar(2) | abc | !22001 value too long for type character varying(2)
            numeric(3,1)[] | {1.25} | [{1.3}]
            int4[] | {{1},{2}} | !0A000 an array of more than one dimension is not supported
            int4[] | [0:1]={1,2} | !0A000 an array whose subscripts do not start at 1 is not supported
            timestamp | 294246-12-31 23:59:59.999999 | [294246-12-31 23:59:59.999999]
            timestamp | 294247-01-01 | !22008 timestamp out of range: "294247-01-01"
            date | today | !0A000 date/time input "today" is not supported
            """)
    void appliesModifiersAndLimits(String typeName, String input, String expected) {
        assertThat(outcome(typeName, input, ZoneOffset.UTC)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "5, MINUTE, MINUTE, 00:05:00",
        "1 2, DAY, HOUR, 1 day 02:00:00",
        "1:2, MINUTE, SECOND, 00:01:02",
        "1 2:03:04, DAY, MINUTE, 1 day 02:03:00",
        "1-6, YEAR, YEAR, 1 year"
    })
    void aQualifierGivesAnIntervalItsUnits(String text, DateUnit first, DateUnit last, String expected) {
        Bytes stored = new Bytes();
        IntervalParser.parse(text, first, last).write(stored);

        assertThat(TextForm.show(Datum.ofBytes(SqlType.INTERVAL, stored), ZoneOffset.UTC))
                .isEqualTo(expected);
    }

    @Test
    void jsonNestsUpToItsLimit() {
        String deepest = "[".repeat(Jsonb.MAX_DEPTH) + "]".repeat(Jsonb.MAX_DEPTH);

        assertThat(outcome("jsonb", deepest, ZoneOffset.UTC)).isEqualTo("[" + deepest + "]");
        assertThat(outcome("jsonb", "[".repeat(1_000_000), ZoneOffset.UTC)).startsWith("!54001 ");
    }

    @Test
    void largeJsonKeepsItsParts() {
        String large = "{\"a\": \"" + "x".repeat(70_000) + "\", \"b\": [1, 2]}";

        assertThat(outcome("jsonb", large, ZoneOffset.UTC)).isEqualTo("[" + large + "]");
    }

    private static String outcome(String typeName, String input, ZoneId zone) {
        try {
            return "[" + TextForm.show(TextForm.parse(type(typeName), input, zone), zone) + "]";
        } catch (SqlException e) {
            return "!" + e.state().code() + " " + e.getMessage();
        }
    }
}
