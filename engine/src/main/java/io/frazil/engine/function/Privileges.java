package io.frazil.engine.function;

import static io.frazil.functions.Volatility.STABLE;

import com.google.common.base.Splitter;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.engine.access.Acl;
import io.frazil.engine.access.Rights;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Securable;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.session.QueryContext;
import io.frazil.engine.system.inventory.ListedRelation;
import io.frazil.engine.system.inventory.NamedObject;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;
import io.frazil.sql.catalog.Privilege;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Whether a role may do something to an object. The arguments are the role, which may be left out, the object and the
 * privileges. One of the privileges is enough.
 */
public final class Privileges extends QueryFunction {
    private static final String DOC = "Whether a role has a privilege.";
    private static final String ON_COLUMNS = "SELECT|INSERT|UPDATE|REFERENCES";

    private record Asked(String word, boolean withOption) {}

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
        Rights rights = rightsOf(arguments, 2);
        return asked(arguments, "CREATE|CONNECT|TEMP|TEMPORARY").stream()
                .anyMatch(asked -> holds(rights, asked, Securable.DATABASE));
    }

    @SetReturning(
            value = "aclexplode(aclitem[]) -> struct<grantor oid, grantee oid, privilege_type text, is_grantable bool>",
            volatility = STABLE,
            doc = "Each privilege in a list of them.")
    public static SetIterator grants(CallSite site) {
        return new CatalogSets.Structs(arguments -> {
            List<Acl.Grant> grants = new ArrayList<>();
            ArrayReader items = new ArrayReader(SqlType.of(TypeKind.ACLITEM)).reset(arguments[0].bytes());
            while (items.hasNext()) {
                Cell item = items.next(new Cell());
                if (!item.isNull()) {
                    grants.addAll(site.facts(QueryContext.class)
                            .inventory()
                            .roles()
                            .grantsIn(item.bytes().toString()));
                }
            }
            return grants.stream()
                    .map(grant -> List.of(
                            Datum.ofWord(SqlType.OID, grant.grantor()),
                            Datum.ofWord(SqlType.OID, grant.grantee()),
                            Datum.ofText(grant.privilege().name()),
                            Datum.ofBoolean(grant.grantable())));
        });
    }

    private static void checkColumn(ListedRelation relation, String column) {
        if (relation.attributes().stream()
                .noneMatch(attribute -> attribute.name().equals(column))) {
            throw missingColumn(column, relation.name());
        }
    }

    private void answer(Cell[] arguments, int withoutRole, String privileges, TypeKind kind, Cell out) {
        Rights rights = rightsOf(arguments, withoutRole);
        List<Asked> asked = asked(arguments, privileges);
        giveTruth(
                named(kind, arguments, arguments.length - withoutRole)
                        .map(object -> asked.stream().anyMatch(one -> holds(rights, one, kind, object))),
                out);
    }

    /** Everyone may use the functions and types, which are all built in. */
    private boolean holds(Rights rights, Asked asked, TypeKind kind, NamedObject object) {
        return switch (kind) {
            case REGCLASS -> holds(rights, asked, Securable.relation(object.oid()));
            case REGNAMESPACE -> holds(rights, asked, Securable.schema(object.name()));
            case REGROLE -> {
                long role = inventory().roles().actual(object.oid());
                if (asked.withOption) {
                    yield rights.administers(role);
                }
                yield asked.word.equals("MEMBER") ? rights.mayBecome(role) : rights.hasPrivilegesOf(role);
            }
            default -> !asked.withOption || rights.isSuperuser();
        };
    }

    private static boolean holds(Rights rights, Asked asked, Securable object) {
        Privilege privilege = asked.word.equals("TEMP") ? Privilege.TEMPORARY : Privilege.valueOf(asked.word);
        return asked.withOption ? rights.grantor(privilege, object).isPresent() : rights.has(privilege, object);
    }

    private Rights rightsOf(Cell[] arguments, int withoutRole) {
        Authority own = context().authority();
        if (arguments.length == withoutRole) {
            return own.rights();
        }
        boolean isPublic = !site.argumentType(0).isWord()
                && arguments[0].bytes().toString().equals("public");
        long role = isPublic
                ? Role.PUBLIC
                : named(TypeKind.REGROLE, arguments, 0).map(NamedObject::oid).orElse(Role.PUBLIC);
        return own.as(inventory().roles().actual(role)).rights();
    }

    private static List<Asked> asked(Cell[] arguments, String known) {
        Pattern spelling = Pattern.compile("(?i)(" + known + ")( WITH (GRANT|ADMIN) OPTION)?");
        List<Asked> asked = new ArrayList<>();
        for (String privilege : Splitter.on(',')
                .trimResults()
                .split(arguments[arguments.length - 1].bytes().toString())) {
            Matcher parts = spelling.matcher(privilege);
            if (!parts.matches()) {
                throw new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE, "unrecognized privilege type: \"" + privilege + "\"");
            }
            asked.add(new Asked(parts.group(1).toUpperCase(Locale.ROOT), parts.group(2) != null));
        }
        return asked;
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
