package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Asks Frazil and PostgreSQL the same questions about the same schema, through JDBC and psql. */
@Tag("full")
class ClientMetadataTest {
    private static Postgres postgres;
    private static EmbeddedFrazil frazil;
    private static Connection expected;
    private static Connection actual;

    private interface Call {
        ResultSet on(DatabaseMetaData metadata) throws SQLException;
    }

    @BeforeAll
    static void start() throws IOException, SQLException {
        postgres = new Postgres();
        frazil = new EmbeddedFrazil();
        expected = postgres.newDatabase().connect();
        actual = frazil.connect();
        try (InputStream schema = ClientMetadataTest.class.getResourceAsStream("/clients/schema.sql")) {
            String sql = new String(schema.readAllBytes(), UTF_8);
            for (Connection connection : List.of(expected, actual)) {
                try (Statement statement = connection.createStatement()) {
                    statement.execute(sql);
                }
            }
        }
    }

    @AfterAll
    static void stop() throws IOException, SQLException {
        try {
            actual.close();
            expected.close();
            frazil.close();
        } finally {
            postgres.close();
        }
    }

    @Test
    void jdbcDescribesTheDatabaseAlike() throws SQLException {
        Map<String, Call> calls = new LinkedHashMap<>();
        calls.put("schemas", metadata -> metadata.getSchemas(null, "%s%a%"));
        calls.put("tables", metadata -> metadata.getTables(null, "public", "%", null));
        calls.put("views", metadata -> metadata.getTables(null, "public", "%", new String[] {"VIEW"}));
        calls.put("columns", metadata -> metadata.getColumns(null, "public", "%", "%"));
        calls.put("generated columns", metadata -> metadata.getColumns(null, "sales", "lines", "%i%e"));
        calls.put("primary key", metadata -> metadata.getPrimaryKeys(null, "sales", "lines"));
        calls.put("row identifier", metadata -> metadata.getBestRowIdentifier(null, "public", "orders", 0, true));
        calls.put("indexes", metadata -> metadata.getIndexInfo(null, "public", "orders", false, true));
        calls.put("imported keys", metadata -> metadata.getImportedKeys(null, "public", "orders"));
        calls.put("exported keys", metadata -> metadata.getExportedKeys(null, "public", "orders"));
        calls.put("privileges", metadata -> metadata.getTablePrivileges(null, "public", "orders"));
        calls.put("functions", metadata -> metadata.getFunctions(null, "public", "%"));
        calls.put("procedures", metadata -> metadata.getProcedures(null, "public", "%"));
        calls.put("domains", metadata -> metadata.getUDTs(null, "public", "%", new int[] {java.sql.Types.DISTINCT}));
        SoftAssertions softly = new SoftAssertions();
        for (Map.Entry<String, Call> call : calls.entrySet()) {
            softly.assertThat(rows(actual, call.getValue()))
                    .as(call.getKey())
                    .isEqualTo(rows(expected, call.getValue()));
        }
        softly.assertAll();
    }

    @Test
    void jdbcListsWhatFrazilHasOfPostgres() throws SQLException {
        assertThat(rows(actual, DatabaseMetaData::getCatalogs)).containsExactly("frazil");
        assertThat(rows(actual, DatabaseMetaData::getTypeInfo))
                .hasSizeGreaterThan(40)
                .isSubsetOf(rows(expected, DatabaseMetaData::getTypeInfo));
        assertThat(rows(actual, metadata -> metadata.getFunctions(null, "pg_catalog", "md5")))
                .hasSize(2);
        assertThat(actual.getMetaData().getSQLKeywords()).contains("subscribe").doesNotContain("select");
    }

    @Test
    void jdbcDescribesResultsAlike() throws SQLException {
        for (String query : List.of(
                "SELECT * FROM kinds",
                "SELECT id AS renamed, amount + 1, region FROM orders WHERE id = 1 ORDER BY placed",
                "SELECT large.id, total FROM large, (SELECT * FROM revenue) r")) {
            assertThat(columns(actual, query)).isEqualTo(columns(expected, query));
        }
    }

    @Test
    void psqlShowsTheSame() throws IOException, InterruptedException, SQLException {
        String script = """
                \\dn sales
                \\dt
                \\dt sales.*
                \\dv
                \\dm
                \\di
                \\d
                \\d orders
                \\d+ orders
                \\d+ kinds
                \\d sales.lines
                \\d large
                \\d revenue
                \\d orders_pkey
                \\d+ by_region
                \\du frazil
                \\df
                \\df md5
                \\dT
                \\dp
                \\dd
                \\ds
                \\det+
                \\dRp
                """;
        assertThat(psql(actual, script))
                .doesNotContain("ERROR")
                .contains("In euros")
                .isEqualTo(psql(expected, script));
    }

    private static List<String> rows(Connection connection, Call call) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet result = call.on(connection.getMetaData())) {
            while (result.next()) {
                StringJoiner row = new StringJoiner(" | ");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    // These two are estimates.
                    if (!result.getMetaData().getColumnLabel(column).matches("(?i)PAGES|CARDINALITY")) {
                        row.add(result.getString(column));
                    }
                }
                rows.add(row.toString().replace(connection.getCatalog(), "frazil"));
            }
        }
        return rows;
    }

    private static List<String> columns(Connection connection, String query) throws SQLException {
        List<String> columns = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            ResultSetMetaData metadata = result.getMetaData();
            for (int i = 1; i <= metadata.getColumnCount(); i++) {
                columns.add(List.of(
                                metadata.getColumnLabel(i),
                                metadata.getTableName(i),
                                metadata.getColumnTypeName(i),
                                metadata.getColumnType(i),
                                metadata.getColumnClassName(i),
                                metadata.isNullable(i),
                                metadata.getPrecision(i))
                        .toString());
            }
        }
        return columns;
    }

    private static String psql(Connection connection, String script)
            throws IOException, InterruptedException, SQLException {
        String url = connection.getMetaData().getURL().substring("jdbc:".length());
        Process psql = new ProcessBuilder("psql", "-X", "--echo-all", url)
                .redirectErrorStream(true)
                .start();
        psql.getOutputStream().write(script.getBytes(UTF_8));
        psql.getOutputStream().close();
        String output = new String(psql.getInputStream().readAllBytes(), UTF_8);
        assertThat(psql.waitFor()).as(output).isZero();
        return output;
    }
}
