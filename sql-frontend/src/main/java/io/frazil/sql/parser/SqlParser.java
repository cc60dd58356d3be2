package io.frazil.sql.parser;

import io.frazil.sql.syntax.Sourced;
import io.frazil.sql.syntax.Statement;
import java.util.List;

/** Turns text into syntax trees. Any thread may call it. */
public final class SqlParser {
    private SqlParser() {}

    /** Parses statements that semicolons separate. There are none if the text has only comments and semicolons. */
    public static List<Sourced<Statement>> parse(String sql) {
        throw new UnsupportedOperationException();
    }
}
