package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Sequence;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.TableElement;
import io.frazil.sql.syntax.TypeName;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Serial and identity columns. */
final class NumberedColumns {
    private static final Map<String, SqlType> SERIAL_TYPES = Map.of(
            "smallserial",
            SqlType.INT2,
            "serial2",
            SqlType.INT2,
            "serial",
            SqlType.INT4,
            "serial4",
            SqlType.INT4,
            "bigserial",
            SqlType.INT8,
            "serial8",
            SqlType.INT8);

    private NumberedColumns() {}

    /** The integer type that a column's type stands for, if that is a serial one. */
    static @Nullable SqlType serialType(TableElement.Column column) {
        return column.type() instanceof TypeName.Named named
                        && named.name().schema() == null
                        && named.modifiers().isEmpty()
                ? SERIAL_TYPES.get(named.name().name())
                : null;
    }

    static boolean isNumbered(TableElement.Column column) {
        return column.identity() != null || serialType(column) != null;
    }

    /** The definition, with a sequence if the column as it was {@code written} has one. */
    static ColumnDefinition complete(ColumnDefinition definition, TableElement.Column written, String table) {
        if (!isNumbered(written)) {
            return definition;
        }
        TableElement.Identity identity = written.identity();
        if (definition.hasDefault()
                || definition.generated() != null
                || (identity != null && serialType(written) != null)) {
            throw Errors.at(
                    written.name().position(),
                    SqlState.SYNTAX_ERROR,
                    "multiple default values specified for column " + Errors.quote(definition.name()) + " of table "
                            + Errors.quote(table));
        }
        if (!SERIAL_TYPES.containsValue(definition.type())) {
            throw Errors.at(
                    0, SqlState.INVALID_PARAMETER_VALUE, "identity column type must be smallint, integer, or bigint");
        }
        String name = Name.truncated(table + "_" + definition.name() + "_seq");
        if (identity == null) {
            String quoted = name.matches("[a-z_][a-z0-9_]*") ? name : '"' + name.replace("\"", "\"\"") + '"';
            return definition
                    .withNotNull(true)
                    .withDefault("nextval('" + quoted.replace("'", "''") + "'::regclass)")
                    .withSequence(new Sequence(name, Sequence.Kind.SERIAL, 1, 1, 0));
        }
        Sequence.Kind kind = identity.always() ? Sequence.Kind.ALWAYS : Sequence.Kind.BY_DEFAULT;
        return definition
                .withNotNull(true)
                .withSequence(new Sequence(name, kind, identity.start(), identity.increment(), 0));
    }
}
