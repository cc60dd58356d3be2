package io.frazil.sqllogictest;

import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.jdbc.PgResultSet;

/** What a statement did. */
sealed interface Outcome {
    String SEPARATOR = " | ";

    /** Whether this is what {@code step} expects. */
    boolean satisfies(Step step);

    /** A copy of {@code step} that expects this. */
    Step recordedIn(Step step);

    static Outcome of(String sql, boolean sortRows, Connection connection) {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            if (!statement.execute(sql)) {
                return new Done(statement.getLargeUpdateCount());
            }
            try (ResultSet results = statement.getResultSet()) {
                return Rows.read(results, sortRows);
            }
        } catch (SQLException e) {
            return new Failure(Objects.toString(e.getSQLState()), Objects.toString(e.getMessage()));
        }
    }

    /** A statement without rows. */
    record Done(long count) implements Outcome {
        @Override
        public boolean satisfies(Step step) {
            return step.keyword().equals("statement")
                    && (step.wordsFrom(1).equals("ok") || step.wordsFrom(1).equals("count " + count));
        }

        @Override
        public Step recordedIn(Step step) {
            List<String> header = step.has("count")
                    ? List.of("statement", "count", Long.toString(count))
                    : List.of("statement", "ok");
            return new Step(step.line(), step.preamble(), header, step.body(), List.of());
        }
    }

    /** A line of column names and types, then a line for each row. */
    record Rows(List<String> lines) implements Outcome {
        static Rows read(ResultSet results, boolean sort) throws SQLException {
            int width = results.getMetaData().getColumnCount();
            List<String> lines = new ArrayList<>();
            while (results.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= width; column++) {
                    values.add(show(results.getString(column)));
                }
                lines.add(width == 0 ? "()" : String.join(SEPARATOR, values));
            }
            if (sort) {
                Collections.sort(lines);
            }
            List<String> columns = new ArrayList<>();
            for (int column = 1; column <= width; column++) {
                int oid = results.unwrap(PgResultSet.class).getColumnOID(column);
                columns.add(results.getMetaData().getColumnLabel(column) + ":" + typeName(oid));
            }
            lines.add(0, width == 0 ? "(no columns)" : String.join(SEPARATOR, columns));
            return new Rows(lines);
        }

        private static String show(@Nullable String value) {
            if (value == null) {
                return "NULL";
            }
            String escaped = value.replace("\n", "\\n").replace("\r", "\\r");
            return escaped.isEmpty() || escaped.endsWith(" ") || escaped.isBlank() || escaped.equals("NULL")
                    ? "'" + escaped + "'"
                    : escaped;
        }

        private static String typeName(int oid) {
            return SqlType.fromOid(oid)
                    .map(type -> type.kind() == TypeKind.ARRAY
                            ? type.element().kind().catalogName() + "[]"
                            : type.kind().catalogName())
                    .orElse(oid == TypeKind.STRUCT.oid() ? "record" : "oid" + oid);
        }

        @Override
        public boolean satisfies(Step step) {
            return step.keyword().equals("query") && !step.expectsError() && lines.equals(step.expected());
        }

        @Override
        public Step recordedIn(Step step) {
            List<String> header = new ArrayList<>(List.of("query"));
            List.of("rowsort", "eventually").stream().filter(step::has).forEach(header::add);
            return new Step(step.line(), step.preamble(), header, step.body(), lines);
        }

        @Override
        public String toString() {
            return String.join("\n", lines);
        }
    }

    /** An error. */
    record Failure(String state, String message) implements Outcome {
        @Override
        public boolean satisfies(Step step) {
            return step.expectsError() && step.header().get(2).equals(state) && message.contains(step.wordsFrom(3));
        }

        @Override
        public Step recordedIn(Step step) {
            List<String> header = satisfies(step) ? step.header() : List.of(step.keyword(), "error", state);
            return new Step(step.line(), step.preamble(), header, step.body(), List.of());
        }
    }
}
