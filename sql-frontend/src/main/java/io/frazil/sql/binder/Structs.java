package io.frazil.sql.binder;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.functions.FunctionIds;
import io.frazil.sql.algebra.Scalars;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Puts values together into structs, and takes them apart. */
final class Structs {
    private Structs() {}

    static RexNode of(List<Column> members) {
        List<Field> fields = members.stream()
                .map(member -> new Field(member.name(), member.value().type()))
                .toList();
        return Scalars.call(FunctionIds.ROW, Column.nodes(members), SqlType.structOf(fields));
    }

    /** A struct whose fields are called f1, f2 and so on. */
    static RexNode anonymous(List<RexNode> members) {
        return of(IntStream.range(0, members.size())
                .mapToObj(index -> Column.of("f" + (index + 1), members.get(index)))
                .toList());
    }

    static List<Column> members(Value struct) {
        List<Field> fields = struct.repeatable().type().fields();
        return IntStream.range(0, fields.size())
                .mapToObj(index -> new Column(fields.get(index).name(), struct.with(member(struct.node(), index))))
                .toList();
    }

    private static RexNode member(RexNode struct, int index) {
        if (FunctionIds.ROW.equals(Scalars.functionOf(struct))) {
            return Scalars.operands(struct).get(index);
        }
        return Scalars.call(
                FunctionIds.FIELD,
                List.of(struct, Scalars.constant(Datum.ofWord(SqlType.INT4, index))),
                Scalars.typeOf(struct).fields().get(index).type());
    }
}
