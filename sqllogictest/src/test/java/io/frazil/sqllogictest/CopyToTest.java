package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HexFormat;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CopyToTest {
    private static EmbeddedFrazil frazil;
    private static Client client;

    @BeforeAll
    static void start() throws Exception {
        frazil = new EmbeddedFrazil();
        client = new Client(frazil.connect());
        client.run(
                "CREATE TABLE t (id int PRIMARY KEY, \"a,b\" text, twice int AS id * 2)",
                "INSERT INTO t VALUES (1, E'tab\\t\"q\"\\\\\\n'), (2, ''), (3, NULL), (4, 'x|y')");
    }

    @AfterAll
    static void stop() throws Exception {
        client.close();
        frazil.close();
    }

    @Test
    void textEscapesAndLeavesOutGeneratedColumns() throws Exception {
        assertThat(text("COPY t TO STDOUT")).isEqualTo("1\ttab\\t\"q\"\\\\\\n\n2\t\n3\t\\N\n4\tx|y\n");
        assertThat(text("COPY (SELECT * FROM t WHERE id > 2) TO STDOUT (DELIMITER '|', NULL 'none', HEADER)"))
                .isEqualTo("id|a,b|twice\n3|none|6\n4|x\\|y|8\n");
    }

    @Test
    void csvQuotesWhatWouldBeAmbiguous() throws Exception {
        assertThat(text("COPY t TO STDOUT CSV HEADER"))
                .isEqualTo("id,\"a,b\"\n1,\"tab\t\"\"q\"\"\\\n\"\n2,\"\"\n3,\n4,x|y\n");
        assertThat(text("COPY (SELECT '\\.') TO STDOUT CSV")).isEqualTo("\"\\.\"\n");
        assertThat(
                        text(
                                "COPY (SELECT 1 AS a, 2 AS b, '~''') TO STDOUT (FORMAT csv, QUOTE '''', ESCAPE '~', FORCE_QUOTE (b))"))
                .isEqualTo("1,'2','~~~''\n");
    }

    @Test
    void binaryHasAHeaderAndATrailer() throws Exception {
        String header = "5047434f50590aff0d0a00" + "0000000000000000";
        assertThat(HexFormat.of().formatHex(bytes("COPY (SELECT 7, NULL) TO STDOUT BINARY")))
                .isEqualTo(header + "0002" + "0000000400000007" + "ffffffff" + "ffff");
        assertThat(HexFormat.of().formatHex(bytes("COPY (SELECT 1 LIMIT 0) TO STDOUT (FORMAT binary)")))
                .isEqualTo(header + "ffff");
    }

    @Test
    void refusesWhatMakesNoSenseAndSurvivesAFailingRow() throws Exception {
        client.assertFails("COPY t TO STDOUT (QUOTE '\"')", "0A000", "only in CSV mode");
        client.assertFails("COPY t TO STDOUT (FORMAT binary, NULL '')", "42601", "BINARY mode");
        client.assertFails("COPY t TO STDOUT (DELIMITER 'ab')", "0A000", "single one-byte");
        client.assertFails("COPY t TO STDOUT (colour 'red')", "42601", "not recognized");
        client.assertFails("COPY t TO 'file.csv'", "0A000", "file on the server");
        client.assertFails("COPY (DELETE FROM t) TO STDOUT", "0A000", "RETURNING");
        assertThatThrownBy(() -> text("COPY (SELECT 1 / (id - 3) FROM t) TO STDOUT"))
                .hasMessageContaining("division by zero");
        assertThat(client.rows("SELECT count(*) FROM t")).containsExactly("4");
    }

    private static String text(String sql) throws SQLException, IOException {
        return new String(bytes(sql), UTF_8);
    }

    private static byte[] bytes(String sql) throws SQLException, IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        client.copy().copyOut(sql, out);
        return out.toByteArray();
    }
}
