package io.frazil.engine.statement;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.sql.syntax.Option;
import java.util.List;
import java.util.Optional;

/** The options of EXPLAIN. Plans are always shown as text and without costs, so only asking for just that is accepted. */
record ExplainOptions(boolean analyze, boolean timing, boolean summary) {
    private static final List<String> ON = List.of("true", "on", "1");
    private static final List<String> ON_OR_OFF = List.of("true", "on", "1", "false", "off", "0");

    static ExplainOptions of(List<Option> written) {
        Options options = Option.collect(written);
        options.check(
                List.of("analyze", "analyse", "costs", "format", "summary", "timing"),
                List.of("verbose", "buffers", "settings", "wal"));
        if (!options.text("format").orElse("text").equalsIgnoreCase("text")
                || flag(options, "costs").orElse(false)) {
            throw SqlException.unsupported("EXPLAIN with costs or in another format than text");
        }
        boolean analyze =
                flag(options, "analyze").or(() -> flag(options, "analyse")).orElse(false);
        boolean timing = flag(options, "timing").orElse(analyze);
        boolean summary = flag(options, "summary").orElse(analyze);
        if (timing && !analyze) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "EXPLAIN option TIMING requires ANALYZE");
        }
        if (summary && !analyze) {
            throw SqlException.unsupported("EXPLAIN option SUMMARY without ANALYZE");
        }
        return new ExplainOptions(analyze, timing, summary);
    }

    private static Optional<Boolean> flag(Options options, String key) {
        return options.choice(key, ON_OR_OFF).map(ON::contains);
    }
}
