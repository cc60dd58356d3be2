package io.frazil.iceberg;

import static io.frazil.iceberg.SinkFixture.ID;
import static io.frazil.iceberg.SinkFixture.define;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.iceberg.SinkDefinition.Query;
import io.frazil.iceberg.upkeep.UpkeepSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SinkDefinitionTest {
    private static final Options ICEBERG = new Options(Map.of("connector", "iceberg"));

    @Test
    void hasDefaults() {
        assertThat(SinkDefinition.of("s", ICEBERG, new Query(ID, Map.of(), true), notice -> {}))
                .isEqualTo(new SinkDefinition(
                        "public", "s", true, 10_000, false, ID, null, null, UpkeepSettings.DEFAULT, null));
    }

    @Test
    void givesUnconstrainedNumericsAScaleAndSaysSo() {
        List<Field> columns = List.of(new Field("total", SqlType.NUMERIC), new Field("ratio", SqlType.NUMERIC));
        List<Notice> notices = new ArrayList<>();
        SinkDefinition definition =
                SinkDefinition.of("s", ICEBERG, new Query(columns, Map.of(0, 2), true), notices::add);
        assertThat(Field.types(definition.columns())).containsExactly(SqlType.numeric(38, 2), SqlType.numeric(38, 18));
        assertThat(notices)
                .map(Notice::message)
                .endsWith("column \"ratio\" is stored as decimal(38, 18), and rounded to 18 decimal places");
    }

    @ParameterizedTest
    @CsvSource({
        "type, upsert, 22023",
        "primary_key, id, 22023",
        "write_mode, copy, 22023",
        "format_version, 1, 22023",
        "snapshot_expiration_max_age_millis, -1, 22023",
        "type, apend-only, 22023",
        "partition_by, day(id), 22023",
        "partition_by, bucket(id), 22023",
        "partition_by, 'bucket(0, id)', 22023",
        "partition_by, 'id,', 22023",
        "partition_by, 'id, id', 22023",
        "partition_by, week(id), 22023",
        "partition_by, idd, 42703",
        "comit_interval, 1, 22023",
        "commit_interval, soon, 22023",
        "commit_interval, 500 ms, 22023",
        "commit_interval, 100000 years, 22023",
        "commit_checkpoint_interval, 5, 22023",
        "table.name, '', 22023",
        "force_append_only, false, 0A000"
    })
    void refusesOptions(String key, String value, String code) {
        assertRefused(code, () -> define("s", ID, key, value));
    }

    @Test
    void refusesColumnsThatIcebergCannotHave() {
        assertRefused("0A000", () -> define("s", List.of()));
        assertRefused("0A000", () -> define("s", List.of(new Field("n", SqlType.numeric(39, 0)))));
        assertRefused("0A000", () -> define("s", List.of(new Field("r", SqlType.structOf(List.of())))));
        assertRefused("42701", () -> define("s", List.of(ID.get(0), ID.get(0))));
    }

    private static void assertRefused(String code, ThrowingCallable action) {
        assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        SqlException.class, e -> assertThat(e.state().code()).isEqualTo(code));
    }
}
