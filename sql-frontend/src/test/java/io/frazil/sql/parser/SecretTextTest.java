package io.frazil.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.frazil.core.error.SqlException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class SecretTextTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE SECRET s AS 'hunter2'",
                "ALTER SECRET s AS $x$hunter2$x$",
                "CREATE USER u WITH LOGIN ENCRYPTED PASSWORD E'hunter2'",
                "CREATE SINK k FROM t WITH (s3.secret.key = 'hunter2', 'Catalog.Token' 'hunter2', password = hunter2)",
                "CREATE SINK k FROM t WITH (catalog.uri = 'jdbc:postgresql://h/db?user=u&password=hunter2&ssl=true')",
                "CREATE SOURCE s FORMAT PLAIN ENCODE AVRO (schema.registry = 'http://u:a@/hunter2@h:8081/')",
                "CREATE SOURCE s WITH (properties.bootstrap.server = 'u:hunter2@h:1', sasl.pasword = 'hunter2')",
                "ALTER SOURCE s SET (properties.sasl.jaas.config = 'Module required password=\"hunter2\";')",
                "EXPLAIN CREATE SINK k FROM t WITH (catalog.credential = 'id:hunter2')",
                "CREATE USER MAPPING FOR u SERVER s OPTIONS (password 'hunter2')"
            })
    void masksSecretsInTheText(String sql) {
        assertThat(SqlParser.parse(sql).get(0).text()).doesNotContain("hunter2");
    }

    @Test
    void leavesQueriesAndNamesOfSecretsAlone() {
        String sql =
                "CREATE SINK k AS SELECT 1 FROM t WHERE password = 'x' WITH (password = SECRET p, primary_key = 'a')";
        assertThat(SqlParser.parse(sql).get(0).text()).isEqualTo(sql);
        assertThat(SecretText.namedSecrets(sql)).containsExactly("p");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE SECRET s 'hunter2'",
                "CREATE SECRET s AS hunter2",
                "CREATE SECRET s AS 'hunter2",
                "CREATE USER u PASSWORD \"hunter2\"",
                "ALTER ROLE u PASWORD 'hunter2'",
                "CREATE SINK k FROM t WITH (s3.secret.key = 'a'hunter2'b')",
                "CREATE SINK k FROM t WITH (topic = 'a' password = 'hunter2')",
                "CREATE SINK k FROM t WITH (password = 2hunter2)",
                "CREATE SINK k FROM t WITH (uri = = 'http://u:hunter2@h')"
            })
    void syntaxErrorsNeitherQuoteNorPoint(String sql) {
        SqlException error = catchThrowableOfType(SqlException.class, () -> SqlParser.parse(sql));
        assertThat(error.getMessage() + error.detail())
                .doesNotContain("hunter2")
                .contains("at character");
        assertThat(error.position()).isZero();
    }

    @Test
    void otherSyntaxErrorsStayExact() {
        SqlException error =
                catchThrowableOfType(SqlException.class, () -> SqlParser.parse("CREATE TABLE u (password text oops)"));
        assertThat(error).hasMessage("syntax error at or near \"oops\"");
        assertThat(error.position()).isEqualTo(31);
    }
}
