package io.frazil.functions.time;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.DateUnit;
import io.frazil.functions.LastParsed;
import java.util.Locale;

/** The unit that a call names, and the errors for one that does not suit the type of its other argument. */
final class UnitArgument {
    private final TypeKind kind;
    private final LastParsed<DateUnit> units = new LastParsed<>(this::parse);

    UnitArgument(TypeKind kind) {
        this.kind = kind;
    }

    DateUnit get(Bytes name) {
        return units.get(name);
    }

    SqlException notSupported(Bytes name) {
        return error(SqlState.FEATURE_NOT_SUPPORTED, name.toString(), "not supported");
    }

    SqlException notRecognized(String name) {
        return error(SqlState.INVALID_PARAMETER_VALUE, name, "not recognized");
    }

    private DateUnit parse(String name) {
        return DateUnit.named(name).orElseThrow(() -> notRecognized(name));
    }

    private SqlException error(SqlState state, String name, String problem) {
        return new SqlException(
                state, "unit \"" + name.toLowerCase(Locale.ROOT) + "\" " + problem + " for type " + kind.displayName());
    }
}
