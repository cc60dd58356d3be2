package io.frazil.sql.parser;

import io.frazil.core.error.SqlException;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.Sourced;
import io.frazil.sql.syntax.Statement;
import io.frazil.sql.syntax.Term;
import io.frazil.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns text into syntax trees. Any thread may call it.
 *
 * <p>One text may have 64 Mi characters and a million tokens, not counting the punctuation of constant rows in VALUES.
 * Brackets may nest 200 deep, and expressions and queries 500 deep. Lists have no limit of their own.
 */
public final class SqlParser {
    private SqlParser() {}

    /**
     * Parses statements that semicolons separate. There are none if the text has only comments and semicolons. Secrets
     * are in the trees alone: they are masked in the texts, and left out of errors.
     */
    public static List<Sourced<Statement>> parse(String sql) {
        try {
            List<Sourced<Statement>> statements = new ArrayList<>();
            StatementSplitter splitter = new StatementSplitter(sql);
            while (splitter.hasNext()) {
                List<Lexeme> tokens = splitter.next();
                if (tokens.size() > 1) {
                    statements.add(statement(sql, tokens));
                }
            }
            return statements;
        } catch (SqlException e) {
            throw SecretText.discreet(e, sql);
        }
    }

    /** Parses the text of an expression that the catalog stores. */
    public static Term parseExpression(String sql) {
        List<Lexeme> tokens = new StatementSplitter(sql).next();
        return new TreeBuilder(sql)
                .term(BoundedGrammar.parse(tokens, SqlGrammar::storedExpression).expression());
    }

    /** Parses the name of a type. */
    public static TypeName parseType(String text) {
        StatementSplitter splitter = new StatementSplitter(text);
        return TypeNameBuilder.type(
                BoundedGrammar.parse(splitter.next(), SqlGrammar::loneType).type());
    }

    /** Parses the text of a query that the catalog stores. */
    public static Query parseQuery(String sql) {
        return (Query) statement(sql, new StatementSplitter(sql).next()).tree();
    }

    /** The query that reads some columns of a relation or, given none, all of them. */
    public static Query reading(QualifiedName relation, List<Name> columns) {
        return QueryBuilder.reading(relation, columns);
    }

    private static Sourced<Statement> statement(String sql, List<Lexeme> tokens) {
        int start = tokens.get(0).getStartIndex();
        int end = tokens.get(Math.max(0, tokens.size() - 2)).getStopIndex() + 1;
        SqlGrammar.StatementContext parsed;
        try {
            parsed = BoundedGrammar.parse(tokens, SqlGrammar::statement);
        } catch (SqlException e) {
            Statement.Unsupported known =
                    UnsupportedStatements.recognize(tokens).orElseThrow(() -> e);
            // Without a parse there is no telling where a secret is.
            return new Sourced<>(known, known.feature());
        }
        return new Sourced<>(new TreeBuilder(sql).statement(parsed), SecretText.masked(sql, start, end, parsed));
    }
}
