package io.frazil.engine.function;

import static io.frazil.functions.Volatility.STABLE;

import com.google.common.base.Splitter;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.engine.system.inventory.ListedRelation;
import io.frazil.engine.system.inventory.NamedObject;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import java.util.Optional;

/**
 * Whether a role may do something to an object. The arguments are the role, which may be left out, the object and the
 * privileges. Every role is a superuser, so all that can be wrong is a name.
 */
public final class Privileges extends QueryFunction {
    private static final String DOC = "Whether a role has a privilege.";
    private static final String ON_COLUMNS = "SELECT|INSERT|UPDATE|REFERENCES";

    public Privileges(CallSite site) {
        super(site);
    }

    @Scalar(
            value = {"has_table_privilege(any, text) -> bool", "has_table_privilege(any, any, text) -> bool"},
            volatility = STABLE,
            doc = DOC)
    public void onTable(Cell[] arguments, Cell out) {
        answer(arguments, 2, ON_COLUMNS + "|DELETE|TRUNCATE|TRIGGER", TypeKind.REGCLASS, out);
    }

    @Scalar(
            value = {"has_any_column_privilege(any, text) -> bool", "has_any_column_privilege(any, any, text) -> bool"},
            volatility = STABLE,
            doc = DOC)
    public void onAnyColumn(Cell[] arguments, Cell out) {
        answer(arguments, 2, ON_COLUMNS, TypeKind.REGCLASS, out);
    }

    @Scalar(
            value = {"has_column_privilege(any, any, text) -> bool", "has_column_privilege(any, any, any, text) -> bool"
            },
            volatility = STABLE,
            doc = DOC)
    public void onColumn(Cell[] arguments, Cell out) {
        answer(arguments, 3, ON_COLUMNS, TypeKind.REGCLASS, out);
        int table = arguments.length - 3;
        Cell column = arguments[table + 1];
        relation(arguments[table], table).ifPresent(relation -> {
            if (!site.argumentType(table + 1).isWord()) {
                checkColumn(relation, column.bytes().toString());
            } else if (relation.attributes().stream().noneMatch(attribute -> attribute.number() == column.getLong())) {
                out.setNull();
            }
        });
    }

    @Scalar(
            value = {"has_sequence_privilege(any, text) -> bool", "has_sequence_privilege(any, any, text) -> bool"},
            volatility = STABLE,
            doc = DOC)
    public void onSequence(Cell[] arguments, Cell out) {
        answer(arguments, 2, "USAGE|SELECT|UPDATE", TypeKind.REGCLASS, out);
    }

    @Scalar(
            value = {"has_schema_privilege(any, text) -> bool", "has_schema_privilege(any, any, text) -> bool"},
            volatility = STABLE,
            doc = DOC)
    public void onSchema(Cell[] arguments, Cell out) {
        answer(arguments, 2, "CREATE|USAGE", TypeKind.REGNAMESPACE, out);
    }

    @Scalar(
            value = {"has_function_privilege(any, text) -> bool", "has_function_privilege(any, any, text) -> bool"},
            volatility = STABLE,
            doc = DOC)
    public void onFunction(Cell[] arguments, Cell out) {
        answer(arguments, 2, "EXECUTE", TypeKind.REGPROCEDURE, out);
    }

    @Scalar(
            value = {"has_type_privilege(any, text) -> bool", "has_type_privilege(any, any, text) -> bool"},
            volatility = STABLE,
            doc = DOC)
    public void onType(Cell[] arguments, Cell out) {
        answer(arguments, 2, "USAGE", TypeKind.REGTYPE, out);
    }

    @Scalar(
            value = {"pg_has_role(any, text) -> bool", "pg_has_role(any, any, text) -> bool"},
            volatility = STABLE,
            doc = DOC)
    public void onRole(Cell[] arguments, Cell out) {
        answer(arguments, 2, "MEMBER|USAGE", TypeKind.REGROLE, out);
    }

    /** The database answers to any name. */
    @Scalar(
            value = {
                "has_database_privilege(any, text) -> bool", "has_database_privilege(any, any, text) -> bool",
                "has_tablespace_privilege(any, text) -> bool", "has_tablespace_privilege(any, any, text) -> bool"
            },
            volatility = STABLE,
            doc = DOC)
    public boolean onDatabase(Cell[] arguments) {
        checkRoleAndPrivileges(arguments, 2, "CREATE|CONNECT|TEMP|TEMPORARY");
        return true;
    }

    static void checkColumn(ListedRelation relation, String column) {
        if (relation.attributes().stream()
                .noneMatch(attribute -> attribute.name().equals(column))) {
            throw new SqlException(
                    SqlState.UNDEFINED_COLUMN,
                    "column \"" + column + "\" of relation \"" + relation.name() + "\" does not exist");
        }
    }

    private void answer(Cell[] arguments, int withoutRole, String privileges, TypeKind kind, Cell out) {
        checkRoleAndPrivileges(arguments, withoutRole, privileges);
        giveTruth(named(kind, arguments, arguments.length - withoutRole).map(object -> true), out);
    }

    private void checkRoleAndPrivileges(Cell[] arguments, int withoutRole, String known) {
        if (arguments.length > withoutRole && !arguments[0].bytes().toString().equals("public")) {
            named(TypeKind.REGROLE, arguments, 0);
        }
        for (String privilege : Splitter.on(',')
                .trimResults()
                .split(arguments[arguments.length - 1].bytes().toString())) {
            if (!privilege.matches("(?i)(" + known + ")( WITH (GRANT|ADMIN) OPTION)?")) {
                throw new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE, "unrecognized privilege type: \"" + privilege + "\"");
            }
        }
    }

    /** The name of a schema or a role is taken as it is, and not read as SQL. */
    private Optional<NamedObject> named(TypeKind kind, Cell[] arguments, int index) {
        boolean verbatim = (kind == TypeKind.REGROLE || kind == TypeKind.REGNAMESPACE)
                && site.argumentType(index).kind().isCharacter();
        return verbatim
                ? Optional.of(new ObjectNames(inventory(), kind)
                        .exactly(arguments[index].bytes().toString()))
                : object(kind, arguments[index], index);
    }
}
