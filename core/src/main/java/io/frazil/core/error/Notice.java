package io.frazil.core.error;

/** Something that a client is told while its statement goes on. */
public record Notice(Severity severity, SqlState state, String message) {
    /** How much attention a notice deserves. */
    public enum Severity {
        NOTICE,
        WARNING
    }

    public static Notice of(String message) {
        return new Notice(Severity.NOTICE, SqlState.SUCCESSFUL_COMPLETION, message);
    }

    public static Notice warning(SqlState state, String message) {
        return new Notice(Severity.WARNING, state, message);
    }
}
