package io.frazil.engine.system.postgres;

import static io.frazil.engine.system.postgres.Declaration.catalog;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.core.value.NamedOid;
import io.frazil.engine.system.inventory.Oids;
import io.frazil.engine.system.inventory.Routine;
import io.frazil.functions.FunctionKind;
import java.util.List;
import java.util.stream.Stream;

/** The system tables that list what the function registry has. */
final class FunctionCatalogs {
    private static final SqlType REGPROC = SqlType.of(TypeKind.REGPROC);

    static final Datum NO_FUNCTION = Datum.ofBytes(REGPROC, NamedOid.writeUnnamed(0, new Bytes()));

    private FunctionCatalogs() {}

    static List<Declaration<?>> all() {
        return List.of(functions(), aggregates(), operators(), languages());
    }

    static Datum reference(Routine routine) {
        return Datum.ofBytes(REGPROC, NamedOid.write(routine.oid(), routine.name(), new Bytes()));
    }

    private static Declaration<Routine> functions() {
        return catalog(
                        Oids.PG_PROC,
                        "pg_proc",
                        inventory -> inventory.routines().functions())
                .column("oid oid", Routine::oid)
                .column("proname", Routine::name)
                .fixed("pronamespace oid", Oids.PG_CATALOG)
                .fixed("proowner oid", Oids.ADMINISTRATOR)
                .fixed("prolang oid", Oids.INTERNAL_LANGUAGE)
                .fixed("procost float4", 1f)
                .column("prorows float4", routine -> routine.returnsSet() ? 1000f : 0f)
                .column("provariadic oid", routine -> routine.variadic() ? lastParameter(routine) : 0)
                .fixed("prosupport regproc", NO_FUNCTION)
                .column("prokind char", routine -> switch (routine.kind()) {
                    case AGGREGATE, ORDERED_SET -> "a";
                    case WINDOW -> "w";
                    case SCALAR, SET_RETURNING -> "f";
                })
                .fixed("prosecdef bool, proleakproof bool", false)
                .column("proisstrict bool", Routine::strict)
                .column("proretset bool", Routine::returnsSet)
                .column("provolatile char", routine -> switch (routine.volatility()) {
                    case IMMUTABLE -> "i";
                    case ZONE_DEPENDENT, STABLE -> "s";
                    case VOLATILE -> "v";
                })
                .fixed("proparallel char", "s")
                .column("pronargs int2", routine -> routine.parameters().size())
                .fixed("pronargdefaults int2", 0)
                .column("prorettype oid", Routine::result)
                .column("proargtypes oidvector", Routine::parameters)
                .nulls("proallargtypes oid[], proargmodes char[], proargnames text[], proargdefaults pg_node_tree")
                .nulls("protrftypes oid[]")
                .column("prosrc text", Routine::name)
                .nulls("probin text, prosqlbody pg_node_tree, proconfig text[], proacl aclitem[]");
    }

    private static Declaration<Routine> aggregates() {
        return catalog(
                        2600,
                        "pg_aggregate",
                        inventory -> inventory.routines().functions().filter(Routine::isAggregate))
                .column("aggfnoid regproc", FunctionCatalogs::reference)
                .column("aggkind char", routine -> routine.kind() == FunctionKind.ORDERED_SET ? "o" : "n")
                .column(
                        "aggnumdirectargs int2",
                        routine -> routine.kind() == FunctionKind.ORDERED_SET
                                ? routine.parameters().size() - 1
                                : 0)
                .fixed("aggtransfn regproc, aggfinalfn regproc, aggcombinefn regproc, aggserialfn regproc", NO_FUNCTION)
                .fixed("aggdeserialfn regproc, aggmtransfn regproc, aggminvtransfn regproc", NO_FUNCTION)
                .fixed("aggmfinalfn regproc", NO_FUNCTION)
                .fixed("aggfinalextra bool, aggmfinalextra bool", false)
                .fixed("aggfinalmodify char, aggmfinalmodify char", "r")
                .fixed("aggsortop oid, aggtranstype oid, aggtransspace int4, aggmtranstype oid, aggmtransspace int4", 0)
                .nulls("agginitval text, aggminitval text");
    }

    private static Declaration<Routine> operators() {
        return catalog(
                        Oids.PG_OPERATOR,
                        "pg_operator",
                        inventory -> inventory.routines().operators())
                .column("oid oid", Routine::oid)
                .column("oprname", Routine::name)
                .fixed("oprnamespace oid", Oids.PG_CATALOG)
                .fixed("oprowner oid", Oids.ADMINISTRATOR)
                .column("oprkind char", operator -> operator.parameters().size() == 1 ? "l" : "b")
                .fixed("oprcanmerge bool, oprcanhash bool", false)
                .column(
                        "oprleft oid",
                        operator -> operator.parameters().size() == 1
                                ? 0
                                : operator.parameters().get(0))
                .column("oprright oid", FunctionCatalogs::lastParameter)
                .column("oprresult oid", Routine::result)
                .fixed("oprcom oid, oprnegate oid", 0)
                .fixed("oprcode regproc, oprrest regproc, oprjoin regproc", NO_FUNCTION);
    }

    private static Declaration<String> languages() {
        return catalog(2612, "pg_language", inventory -> Stream.of("internal"))
                .fixed("oid oid", Oids.INTERNAL_LANGUAGE)
                .column("lanname", name -> name)
                .fixed("lanowner oid", Oids.ADMINISTRATOR)
                .fixed("lanispl bool, lanpltrusted bool", false)
                .fixed("lanplcallfoid oid, laninline oid, lanvalidator oid", 0)
                .nulls("lanacl aclitem[]");
    }

    private static int lastParameter(Routine routine) {
        return routine.parameters().get(routine.parameters().size() - 1);
    }
}
