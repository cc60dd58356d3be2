package io.frazil.sql.binder;

import static java.util.Objects.requireNonNullElse;

import io.frazil.core.error.SqlState;
import io.frazil.core.form.Quotes;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Sequence;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.TableElement;
import io.frazil.sql.syntax.Term;
import io.frazil.sql.syntax.TypeName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Serial and identity columns. */
public final class NumberedColumns {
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

    private static final Set<String> SEQUENCE_FUNCTIONS = Set.of("nextval", "currval", "setval");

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
        return identity == null
                ? serial(definition, new Sequence(sequenceName(table, definition), Sequence.Kind.SERIAL, 1, 1, 0))
                        .withNotNull(true)
                : identity(definition, identity, table);
    }

    /** The column as a serial one that {@code sequence} numbers. */
    public static ColumnDefinition serial(ColumnDefinition definition, Sequence sequence) {
        String name = Quotes.identifierUnlessPlain(sequence.name());
        return definition
                .withDefault("nextval(" + Quotes.literal(name) + "::regclass)")
                .withSequence(sequence);
    }

    /** The column as an identity column. */
    public static ColumnDefinition identity(ColumnDefinition definition, TableElement.Identity identity, String table) {
        if (!canBeNumbered(definition.type())) {
            throw Errors.at(
                    0, SqlState.INVALID_PARAMETER_VALUE, "identity column type must be smallint, integer, or bigint");
        }
        TableElement.Numbering numbering = identity.numbering();
        String name = requireNonNullElse(numbering.name(), sequenceName(table, definition));
        Sequence.Kind kind = identity.always() ? Sequence.Kind.ALWAYS : Sequence.Kind.BY_DEFAULT;
        return definition
                .withNotNull(true)
                .withSequence(new Sequence(name, kind, numbering.start(), numbering.increment(), 0));
    }

    public static boolean canBeNumbered(SqlType type) {
        return SERIAL_TYPES.containsValue(type);
    }

    private static String sequenceName(String table, ColumnDefinition column) {
        return Name.truncated(table + "_" + column.name() + "_seq");
    }

    /** The arguments of a call. The sequence functions take a name, so its cast to regclass is left out. */
    public static List<Term> namingSequenceByText(String function, List<Term> arguments) {
        if (!SEQUENCE_FUNCTIONS.contains(function)
                || arguments.isEmpty()
                || !(arguments.get(0) instanceof Term.Cast cast
                        && cast.type() instanceof TypeName.Named type
                        && type.name().name().equals("regclass"))) {
            return arguments;
        }
        return Stream.concat(Stream.of(cast.value()), arguments.stream().skip(1))
                .toList();
    }

    /** The expression of a default, whose calls of {@code nextval} do not check the sequence's schema. */
    static RexNode asDefault(RexNode expression) {
        return Scalars.rewrite(
                expression,
                node -> "nextval(text)".equals(Scalars.functionOf(node))
                        ? Scalars.call(Sequence.NEXT_IN_DEFAULT, Scalars.operands(node), SqlType.INT8)
                        : null);
    }
}
