package io.frazil.sql.syntax;

import java.util.List;

/** One change that ALTER makes. */
public sealed interface Alteration {
    /** RENAME TO. */
    record Rename(Name name) implements Alteration {}

    /** RENAME COLUMN. */
    record RenameColumn(Name column, Name name) implements Alteration {}

    /** ADD COLUMN, with the column first and then the table constraints written on it. */
    record AddColumn(List<TableElement> elements, boolean ifNotExists) implements Alteration {}

    /** DROP COLUMN. */
    record DropColumn(Name column, boolean ifExists, boolean cascade) implements Alteration {}

    /** ALTER COLUMN … TYPE. */
    record ChangeType(Name column, TypeName type) implements Alteration {}

    /** SET (options). */
    record SetOptions(List<Option> options) implements Alteration {}

    /** PAUSE, or RESUME. */
    record SetPaused(boolean paused) implements Alteration {}
}
