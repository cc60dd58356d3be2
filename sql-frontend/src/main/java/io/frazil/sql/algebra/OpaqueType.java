package io.frazil.sql.algebra;

import com.google.common.collect.Maps;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/** A SQL type of which Calcite knows only whether it is boolean. The planner works out for itself what can be null. */
public final class OpaqueType extends RelDataTypeImpl {
    /** A factory that leaves types as they are, since the binder has already made the casts. */
    static final RelDataTypeFactory FACTORY = new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT) {
        @Override
        public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
            return type;
        }

        @Override
        public RelDataType enforceTypeWithNullability(RelDataType type, boolean nullable) {
            return type;
        }

        @Override
        public RelDataType leastRestrictive(List<RelDataType> types) {
            return types.get(0);
        }
    };

    private static final Map<TypeKind, OpaqueType> PLAIN =
            Maps.toMap(List.of(TypeKind.values()), kind -> new OpaqueType(SqlType.of(kind), kind.catalogName()));

    private final SqlType type;

    private OpaqueType(SqlType type, String name) {
        this.type = type;
        this.digest = name;
    }

    static RelDataType of(SqlType type) {
        OpaqueType plain = PLAIN.get(type.kind());
        return plain != null && plain.type.equals(type) ? plain : new OpaqueType(type, type.toString());
    }

    static SqlType unwrap(RelDataType type) {
        return ((OpaqueType) type).type;
    }

    /** The type of a row, whose columns have no names. */
    public static RelDataType row(List<SqlType> types) {
        List<RelDataTypeField> fields = new ArrayList<>(types.size());
        for (SqlType type : types) {
            fields.add(new RelDataTypeFieldImpl("$" + fields.size(), fields.size(), of(type)));
        }
        return new RelRecordType(fields);
    }

    @Override
    protected void generateTypeString(StringBuilder out, boolean withDetail) {
        out.append(digest);
    }

    @Override
    public SqlTypeName getSqlTypeName() {
        return type.kind() == TypeKind.BOOLEAN ? SqlTypeName.BOOLEAN : SqlTypeName.OTHER;
    }

    @Override
    public boolean isNullable() {
        return true;
    }
}
