package io.frazil.iceberg.files;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class LocationsTest {
    @ParameterizedTest
    @CsvSource({
        "file:///lake/t/a, /lake/t, true",
        "/lake/t/../u/a, file:/lake/t, false",
        "s3a://lake/t/a, s3://lake/t, true",
        "s3://lake/t/a, s3://lake/t/, true",
        "s3://lake/t/a, s3://lake, true",
        "s3://lake/tt/a, s3://lake/t, false",
        "s3://lake/t/a, gs://lake/t, false",
        "gs://lake/t/a, s3://lake/t, false",
        "gs://lake/t/a, gs://lake/t, false"
    })
    void tellsWhetherALocationIsUnderAFolder(String location, String folder, boolean expected) {
        assertThat(Locations.isUnder(location, folder)).isEqualTo(expected);
    }
}
