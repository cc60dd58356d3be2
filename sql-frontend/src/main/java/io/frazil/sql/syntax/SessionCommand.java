package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement about a session's settings or prepared statements. Names of settings are in lower case, and special
 * spellings have their settings' names: TIME ZONE is {@code timezone}, SCHEMA {@code search_path}, NAMES {@code
 * client_encoding}, and TRANSACTION ISOLATION LEVEL {@code transaction_isolation}.
 */
public sealed interface SessionCommand extends Statement {
    /**
     * SET.
     *
     * @param values unquoted, and empty for DEFAULT. SET TIME ZONE INTERVAL 'x' has the one value {@code INTERVAL 'x'}
     */
    record SetSetting(String name, List<String> values, boolean local) implements SessionCommand {}

    /** RESET, with a null name for ALL. */
    record ResetSetting(@Nullable String name) implements SessionCommand {}

    /** SHOW, with a null name for ALL. */
    record ShowSetting(@Nullable String name) implements SessionCommand {}

    /** PREPARE. */
    record Prepare(String name, List<TypeName> parameterTypes, Sourced<Statement> statement)
            implements SessionCommand {}

    /** EXECUTE. */
    record Execute(String name, List<Term> arguments) implements SessionCommand {}

    /** DEALLOCATE, with a null name for ALL. */
    record Deallocate(@Nullable String name) implements SessionCommand {}

    /** UNLISTEN. */
    record Unlisten() implements SessionCommand {}

    /** DISCARD. */
    record Discard(Discarded what) implements SessionCommand {}

    /** What DISCARD forgets. */
    enum Discarded {
        ALL,
        PLANS,
        SEQUENCES,
        TEMP
    }
}
