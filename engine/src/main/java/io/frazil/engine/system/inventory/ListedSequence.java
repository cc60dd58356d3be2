package io.frazil.engine.system.inventory;

import io.frazil.core.type.SqlType;
import io.frazil.sql.catalog.Sequence;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code pg_sequence}.
 *
 * @param owner the column that it belongs to, if any
 */
public record ListedSequence(
        ListedRelation relation,
        Sequence definition,
        SqlType type,
        @Nullable Attribute owner) {
    public boolean isOfIdentity() {
        return definition.kind() != Sequence.Kind.SERIAL;
    }

    public long greatest() {
        return Sequence.greatest(type);
    }
}
