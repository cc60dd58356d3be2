package io.frazil.engine.statement;

import com.google.common.base.Suppliers;
import io.frazil.core.session.ParsedStatement;
import io.frazil.sql.parser.LiftedText;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Sourced;
import io.frazil.sql.syntax.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One statement as a client sent it. If its plan may be in the cache, it is parsed only once that is needed. */
public final class Submitted implements ParsedStatement {
    private final String text;
    private final @Nullable LiftedText lifted;
    private final Supplier<Sourced<Statement>> parsed;

    private Submitted(String text, @Nullable LiftedText lifted, Supplier<Sourced<Statement>> parsed) {
        this.text = text;
        this.lifted = lifted;
        this.parsed = parsed;
    }

    /** Gives nothing unless {@code sql} is one statement of a kind whose plans are kept. */
    public static Optional<Submitted> unparsed(String sql) {
        return LiftedText.of(sql)
                .map(lifted -> new Submitted(
                        sql,
                        lifted,
                        Suppliers.memoize(() -> SqlParser.parse(sql).get(0))));
    }

    public static List<Submitted> parse(String sql) {
        return SqlParser.parse(sql).stream().map(Submitted::of).toList();
    }

    static Submitted of(Sourced<Statement> statement) {
        return new Submitted(statement.text(), LiftedText.of(statement.text()).orElse(null), () -> statement);
    }

    @Override
    public String text() {
        return text;
    }

    /** Throws if the syntax is wrong. */
    public Sourced<Statement> parsed() {
        return parsed.get();
    }

    @Nullable
    LiftedText lifted() {
        return lifted;
    }
}
