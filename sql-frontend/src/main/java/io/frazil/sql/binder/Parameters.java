package io.frazil.sql.binder;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.sql.algebra.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** The types of a statement's parameters. One that was not declared takes the type that its first use needs. */
final class Parameters {
    /** The protocol counts parameters in 16 bits. */
    private static final int MAX_PARAMETERS = 65_535;

    private final List<SqlType> types;
    private final int limit;

    private Parameters(List<SqlType> declared, int limit) {
        this.types = new ArrayList<>(declared);
        this.limit = limit;
    }

    static Parameters declared(List<SqlType> types) {
        return new Parameters(types, MAX_PARAMETERS);
    }

    static Parameters none() {
        return new Parameters(List.of(), 0);
    }

    static SqlException undetermined(int index) {
        return new SqlException(
                SqlState.INDETERMINATE_DATATYPE, "could not determine data type of parameter $" + (index + 1));
    }

    RexNode reference(int number, int position) {
        if (number < 1 || number > limit) {
            throw Errors.at(position, SqlState.UNDEFINED_PARAMETER, "there is no parameter $" + number);
        }
        while (types.size() < number) {
            types.add(SqlType.UNKNOWN);
        }
        return Scalars.parameter(number - 1, types.get(number - 1));
    }

    /** A parameter with its type, which is {@code wanted} unless another use has decided it. */
    RexNode infer(int index, SqlType wanted) {
        if (types.get(index).kind() == TypeKind.UNKNOWN) {
            types.set(index, wanted.withoutModifiers());
        }
        return Scalars.parameter(index, types.get(index));
    }

    List<SqlType> types() {
        int unknown = types.indexOf(SqlType.UNKNOWN);
        if (unknown >= 0) {
            throw undetermined(unknown);
        }
        return List.copyOf(types);
    }
}
