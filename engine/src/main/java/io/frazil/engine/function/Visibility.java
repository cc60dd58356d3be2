package io.frazil.engine.function;

import static io.frazil.functions.Volatility.STABLE;

import io.frazil.core.value.Cell;
import io.frazil.engine.system.inventory.Types;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;

/** Whether an object can be named without its schema, and other properties that tools ask for by OID. */
public final class Visibility extends QueryFunction {
    public Visibility(CallSite site) {
        super(site);
    }

    @Scalar(
            value = "pg_table_is_visible(oid) -> bool",
            total = true,
            volatility = STABLE,
            doc = "Whether the search path finds a relation.")
    public void relationIsVisible(long oid, Cell out) {
        giveTruth(inventory().relations().find(oid).map(inventory()::isVisible), out);
    }

    @Scalar(
            value = "pg_type_is_visible(oid) -> bool",
            total = true,
            doc = "True for every type, because all are built in.")
    public static void typeIsVisible(long oid, Cell out) {
        giveTruth(Types.find(oid).map(type -> true), out);
    }

    @Scalar(
            value = {"pg_function_is_visible(oid) -> bool", "pg_operator_is_visible(oid) -> bool"},
            total = true,
            volatility = STABLE,
            doc = "True for every one, because all are built in.")
    public void routineIsVisible(long oid, Cell out) {
        giveTruth(inventory().routines().find(oid).map(routine -> true), out);
    }

    @Scalar(
            value = {
                "pg_collation_is_visible(oid) -> bool", "pg_conversion_is_visible(oid) -> bool",
                        "pg_opclass_is_visible(oid) -> bool",
                "pg_opfamily_is_visible(oid) -> bool", "pg_statistics_obj_is_visible(oid) -> bool",
                        "pg_ts_config_is_visible(oid) -> bool",
                "pg_ts_dict_is_visible(oid) -> bool", "pg_ts_parser_is_visible(oid) -> bool",
                        "pg_ts_template_is_visible(oid) -> bool"
            },
            total = true,
            doc = "True, because users cannot make such objects.")
    public static boolean builtInIsVisible(long oid) {
        return true;
    }

    @Scalar(
            value = "pg_relation_is_publishable(regclass) -> bool",
            total = true,
            volatility = STABLE,
            doc = "False for every relation.")
    public void isPublishable(Cell relation, Cell out) {
        giveTruth(relation(relation, 0).map(found -> false), out);
    }
}
