package io.frazil.engine.function;

import com.google.common.base.Splitter;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.TypeKind;
import io.frazil.engine.system.inventory.Inventory;
import io.frazil.engine.system.inventory.ListedRelation;
import io.frazil.engine.system.inventory.ListedType;
import io.frazil.engine.system.inventory.NamedObject;
import io.frazil.engine.system.inventory.Routine;
import io.frazil.engine.system.inventory.Types;
import io.frazil.functions.text.Identifiers;
import io.frazil.functions.text.Quoting;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Between the OIDs of one kind of object and their names in SQL. The kind is {@code regclass} or one of its kin. */
record ObjectNames(Inventory inventory, TypeKind kind) {
    private static final Pattern SIGNATURE = Pattern.compile("([^(]*)\\((.*)\\)\\s*");
    private static final Pattern COMMA_OUTSIDE_MODIFIERS = Pattern.compile(",(?![\\s\\d-]*\\))");

    Optional<NamedObject> find(long oid) {
        Optional<String> name = switch (kind) {
            case REGCLASS -> inventory.relations().find(oid).map(inventory::shortName);
            case REGTYPE -> Types.find(oid).map(ListedType::displayName);
            case REGPROC -> function(oid).map(this::shortName);
            case REGPROCEDURE -> function(oid).map(Routine::signature);
            default -> NamedObject.find(listed(), oid).map(object -> Quoting.identifier(object.name()));
        };
        return name.map(found -> new NamedObject(oid, found));
    }

    /** The object that {@code text} names. */
    NamedObject parse(String text) {
        long oid = switch (kind) {
            case REGCLASS -> relation(text).oid();
            case REGTYPE -> type(text);
            case REGPROC -> onlyFunction(text).oid();
            case REGPROCEDURE -> overload(text).oid();
            default -> exactly(parts(text, 1).get(0)).oid();
        };
        return find(oid).orElseThrow();
    }

    /** The schema or role whose name, without quotes, is {@code name}. */
    NamedObject exactly(String name) {
        return NamedObject.find(listed(), name)
                .orElseThrow(() -> kind == TypeKind.REGROLE
                        ? missing(SqlState.UNDEFINED_OBJECT, "role", name)
                        : missing(SqlState.INVALID_SCHEMA_NAME, "schema", name));
    }

    private List<NamedObject> listed() {
        return kind == TypeKind.REGROLE ? inventory.roles().named() : inventory.schemas();
    }

    private Optional<Routine> function(long oid) {
        return inventory.routines().find(oid).filter(routine -> !routine.isOperator());
    }

    private String shortName(Routine routine) {
        return (inventory.routines().named(routine.name()).size() > 1 ? "pg_catalog." : "")
                + Quoting.identifier(routine.name());
    }

    private ListedRelation relation(String text) {
        List<String> parts = parts(text, 3);
        String name = parts.get(parts.size() - 1);
        if (parts.size() == 1) {
            return inventory.search(name).orElseThrow(() -> missing(SqlState.UNDEFINED_TABLE, "relation", name));
        }
        if (parts.size() == 3 && !parts.get(0).equals(inventory.session().database())) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cross-database references are not implemented: \"" + String.join(".", parts) + "\"");
        }
        String schema = new ObjectNames(inventory, TypeKind.REGNAMESPACE)
                .exactly(parts.get(parts.size() - 2))
                .name();
        return inventory
                .relations()
                .find(schema, name)
                .orElseThrow(() -> missing(SqlState.UNDEFINED_TABLE, "relation", schema + "." + name));
    }

    private static long type(String text) {
        try {
            return Types.parse(text).oid();
        } catch (SqlException e) {
            // Its position is in the name, and would be taken for one in the statement.
            throw new SqlException(e.state(), e.getMessage(), e);
        }
    }

    private List<Routine> overloads(String text) {
        List<String> parts = parts(text, 2);
        return parts.size() == 1 || parts.get(0).equals("pg_catalog")
                ? inventory.routines().named(parts.get(parts.size() - 1))
                : List.of();
    }

    private Routine onlyFunction(String text) {
        List<Routine> overloads = overloads(text);
        if (overloads.size() > 1) {
            throw new SqlException(SqlState.AMBIGUOUS_FUNCTION, "more than one function named \"" + text + "\"");
        }
        return overloads.stream().findFirst().orElseThrow(() -> missing(SqlState.UNDEFINED_FUNCTION, "function", text));
    }

    private Routine overload(String text) {
        Matcher signature = SIGNATURE.matcher(text);
        if (!signature.matches()) {
            throw new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "expected a name and types in parentheses");
        }
        List<Integer> types = Splitter.on(COMMA_OUTSIDE_MODIFIERS)
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(signature.group(2))
                .map(name -> (int) type(name))
                .toList();
        return overloads(signature.group(1)).stream()
                .filter(routine -> routine.parameters().equals(types))
                .findFirst()
                .orElseThrow(() -> missing(SqlState.UNDEFINED_FUNCTION, "function", text));
    }

    static List<String> parts(String text, int most) {
        List<String> parts = Identifiers.split(text, true);
        if (parts.isEmpty() || parts.size() > most) {
            throw new SqlException(SqlState.INVALID_NAME, "invalid name syntax");
        }
        return parts;
    }

    private static SqlException missing(SqlState state, String noun, String name) {
        return new SqlException(state, noun + " \"" + name + "\" does not exist");
    }
}
