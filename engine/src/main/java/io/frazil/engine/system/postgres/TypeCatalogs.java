package io.frazil.engine.system.postgres;

import static io.frazil.engine.system.postgres.Declaration.catalog;
import static io.frazil.engine.system.postgres.FunctionCatalogs.NO_FUNCTION;

import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.engine.system.inventory.Inventory;
import io.frazil.engine.system.inventory.ListedType;
import io.frazil.engine.system.inventory.NamedObject;
import io.frazil.engine.system.inventory.Oids;
import io.frazil.engine.system.inventory.Types;
import io.frazil.functions.CastContext;
import io.frazil.functions.CastStep;
import io.frazil.functions.FunctionRegistry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The system tables that list types, the casts between them, and collations. */
final class TypeCatalogs {
    static final List<NamedObject> COLLATIONS = List.of(
            new NamedObject(Oids.DEFAULT_COLLATION, "default"), new NamedObject(Oids.C_COLLATION, "C"),
            new NamedObject(951, "POSIX"), new NamedObject(962, "ucs_basic"));

    private static final Set<String> PREFERRED = Set.of("bool", "float8", "oid", "text", "timestamptz", "interval");
    private static final long FIRST_CAST_OID = 10_000;

    private record Conversion(long oid, SqlType from, SqlType to, String context) {}

    private TypeCatalogs() {}

    static List<Declaration<?>> all() {
        return List.of(types(), casts(), collations());
    }

    private static Declaration<ListedType> types() {
        return catalog(1247, "pg_type", inventory -> Types.all())
                .column("oid oid", ListedType::oid)
                .column("typname", ListedType::name)
                .fixed("typnamespace oid", Oids.PG_CATALOG)
                .fixed("typowner oid", Oids.ADMINISTRATOR)
                .column("typlen int2", ListedType::length)
                .column("typbyval bool", ListedType::isByValue)
                .column("typtype char", type -> type.isPseudo() ? "p" : "b")
                .column("typcategory char", ListedType::category)
                .column("typispreferred bool", type -> PREFERRED.contains(type.name()))
                .fixed("typisdefined bool", true)
                .fixed("typdelim char", ",")
                .fixed("typrelid oid", 0)
                .fixed("typsubscript regproc", NO_FUNCTION)
                .column("typelem oid", ListedType::element)
                .column("typarray oid", ListedType::array)
                .lookup("typinput regproc", (inventory, type) -> code(inventory, type, "in"))
                .lookup("typoutput regproc", (inventory, type) -> code(inventory, type, "out"))
                .lookup("typreceive regproc", (inventory, type) -> code(inventory, type, "recv"))
                .lookup("typsend regproc", (inventory, type) -> code(inventory, type, "send"))
                .fixed("typmodin regproc, typmodout regproc, typanalyze regproc", NO_FUNCTION)
                .column("typalign char", ListedType::alignment)
                .column("typstorage char", ListedType::storage)
                .fixed("typnotnull bool", false)
                .fixed("typbasetype oid", 0)
                .fixed("typtypmod int4", -1)
                .fixed("typndims int4", 0)
                .column("typcollation oid", ListedType::collation)
                .nulls("typdefaultbin pg_node_tree, typdefault text, typacl aclitem[]");
    }

    private static Datum code(Inventory inventory, ListedType type, String suffix) {
        return FunctionCatalogs.reference(
                inventory.routines().named(type.codePrefix() + suffix).get(0));
    }

    private static Declaration<Conversion> casts() {
        return catalog(2605, "pg_cast", inventory -> conversions(inventory.functions()))
                .column("oid oid", Conversion::oid)
                .column("castsource oid", cast -> cast.from().oid())
                .column("casttarget oid", cast -> cast.to().oid())
                .fixed("castfunc oid", 0)
                .column("castcontext char", Conversion::context)
                .fixed("castmethod char", "f");
    }

    /** As in PostgreSQL, the casts that every type has to and from text are left out. */
    private static Stream<Conversion> conversions(FunctionRegistry functions) {
        List<SqlType> types = Arrays.stream(TypeKind.values())
                .map(SqlType::of)
                .filter(type -> type.kind() != TypeKind.ARRAY && !Types.of(type).isPseudo())
                .toList();
        List<Conversion> found = new ArrayList<>();
        for (SqlType from : types) {
            for (SqlType to : types) {
                Stream.of(CastContext.IMPLICIT, CastContext.ASSIGNMENT, CastContext.EXPLICIT)
                        .filter(context -> functions
                                .findCast(from, to, context)
                                .filter(TypeCatalogs::isParticular)
                                .isPresent())
                        .findFirst()
                        .map(context -> context.name().substring(0, 1).toLowerCase(Locale.ROOT))
                        .ifPresent(
                                context -> found.add(new Conversion(FIRST_CAST_OID + found.size(), from, to, context)));
            }
        }
        return found.stream();
    }

    private static boolean isParticular(List<CastStep> steps) {
        return !steps.isEmpty() && !steps.get(0).function().matches("\\$(to|from)_text.*");
    }

    private static Declaration<NamedObject> collations() {
        return catalog(3456, "pg_collation", inventory -> COLLATIONS.stream())
                .column("oid oid", NamedObject::oid)
                .column("collname", NamedObject::name)
                .fixed("collnamespace oid", Oids.PG_CATALOG)
                .fixed("collowner oid", Oids.ADMINISTRATOR)
                .column("collprovider char", collation -> collation.oid() == Oids.DEFAULT_COLLATION ? "d" : "c")
                .fixed("collisdeterministic bool", true)
                .fixed("collencoding int4", -1)
                .fixed("collcollate text, collctype text", "C")
                .nulls("colliculocale text, collversion text");
    }
}
