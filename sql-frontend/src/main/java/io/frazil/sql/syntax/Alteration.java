package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One change that ALTER makes. */
public sealed interface Alteration {
    /** RENAME TO. */
    record Rename(Name name) implements Alteration {}

    /** RENAME COLUMN. */
    record RenameColumn(Name column, Name name) implements Alteration {}

    /** ADD COLUMN, with the column first and then the table constraints written on it. */
    record AddColumn(List<TableElement> elements, boolean ifNotExists) implements Alteration {}

    /** ADD CONSTRAINT. */
    record AddConstraint(TableElement constraint) implements Alteration {}

    /** DROP CONSTRAINT. */
    record DropConstraint(Name name, boolean ifExists) implements Alteration {}

    /** DROP COLUMN. */
    record DropColumn(Name column, boolean ifExists, boolean cascade) implements Alteration {}

    /** ALTER COLUMN … TYPE. */
    record ChangeType(Name column, TypeName type) implements Alteration {}

    /** ALTER COLUMN … SET NOT NULL, or DROP NOT NULL. */
    record ChangeNotNull(Name column, boolean notNull) implements Alteration {}

    /** ALTER COLUMN … SET DEFAULT or, without a value, DROP DEFAULT. */
    record ChangeDefault(Name column, @Nullable Sourced<Term> value) implements Alteration {}

    /** ALTER COLUMN … ADD GENERATED … AS IDENTITY. */
    record AddIdentity(Name column, TableElement.Identity identity) implements Alteration {}

    /** OWNED BY, of a sequence. */
    record OwnedBy(QualifiedName table, Name column) implements Alteration {}

    /** SET (options). */
    record SetOptions(List<Option> options) implements Alteration {}

    /** ROLLBACK TO SNAPSHOT. */
    record RollBack(Term snapshot) implements Alteration {}

    /** REFRESH SCHEMA. */
    record RefreshSchema() implements Alteration {}

    /** RESET (options). */
    record ResetOptions(List<Option> options) implements Alteration {}

    /** PAUSE, or RESUME. */
    record SetPaused(boolean paused) implements Alteration {}
}
