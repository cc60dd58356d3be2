package io.frazil.sql.binder;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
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

    static boolean isWritten(RexNode node) {
        return FunctionIds.ROW.equals(Scalars.functionOf(node));
    }

    /** A written row with its strings and nulls UNKNOWN again, for matching it with a struct. Other values stay. */
    static Value loosened(Value value) {
        if (!isWritten(value.node())) {
            return value;
        }
        return value.with(of(members(value).stream()
                .map(member -> member.with(
                        member.value().is(TypeKind.TEXT) && Scalars.valueOf(member.node()) != null
                                ? Scalars.relabel(member.node(), SqlType.UNKNOWN)
                                : loosened(member.value()).node()))
                .toList()));
    }

    /** The type with text in place of UNKNOWN, at any depth. */
    static SqlType settled(SqlType type) {
        if (type.kind() != TypeKind.STRUCT) {
            return type.kind() == TypeKind.UNKNOWN ? SqlType.TEXT : type;
        }
        return SqlType.structOf(type.fields().stream()
                .map(field -> new Field(field.name(), settled(field.type())))
                .toList());
    }

    private static RexNode member(RexNode struct, int index) {
        if (isWritten(struct)) {
            return Scalars.operands(struct).get(index);
        }
        return Scalars.call(
                FunctionIds.FIELD,
                List.of(struct, Scalars.constant(Datum.ofWord(SqlType.INT4, index))),
                Scalars.typeOf(struct).fields().get(index).type());
    }
}
