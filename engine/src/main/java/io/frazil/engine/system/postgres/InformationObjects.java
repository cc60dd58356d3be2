package io.frazil.engine.system.postgres;

import static io.frazil.engine.system.inventory.Inventory.PG_CATALOG;
import static io.frazil.engine.system.postgres.Declaration.information;
import static io.frazil.engine.system.postgres.InformationTables.yesOrNo;

import io.frazil.engine.access.Securable;
import io.frazil.engine.system.inventory.ListedType;
import io.frazil.engine.system.inventory.NamedObject;
import io.frazil.engine.system.inventory.Routine;
import io.frazil.engine.system.inventory.Types;
import io.frazil.functions.Volatility;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The views of {@code information_schema} that list schemas, roles, functions and character sets. */
final class InformationObjects {

    private record Parameter(Routine routine, int position, int type) {}

    private InformationObjects() {}

    static List<Declaration<?>> all() {
        return List.of(schemas(), roles(), characterSets(), collations(), routines(), parameters());
    }

    private static Declaration<NamedObject> schemas() {
        return information(
                        13_020,
                        "schemata",
                        inventory -> inventory.schemas().stream()
                                .filter(schema -> inventory
                                        .session()
                                        .authority()
                                        .rights()
                                        .hasAny(Securable.schema(schema.name()))))
                .database("catalog_name")
                .column("schema_name", NamedObject::name)
                .lookup(
                        "schema_owner",
                        (inventory, schema) ->
                                inventory.roles().nameOf(inventory.roles().ownerOf(Securable.schema(schema.name()))))
                .nulls("default_character_set_catalog, default_character_set_schema, default_character_set_name")
                .nulls("sql_path varchar");
    }

    private static Declaration<NamedObject> roles() {
        return information(
                        13_021,
                        "enabled_roles",
                        inventory -> inventory.roles().named().stream()
                                .filter(role ->
                                        inventory.session().authority().rights().hasPrivilegesOf(role.oid())))
                .column("role_name", NamedObject::name);
    }

    private static Declaration<String> characterSets() {
        return information(13_022, "character_sets", inventory -> Stream.of("UTF8"))
                .nulls("character_set_catalog, character_set_schema")
                .column("character_set_name", name -> name)
                .fixed("character_repertoire", "UCS")
                .column("form_of_use", name -> name)
                .database("default_collate_catalog")
                .nulls("default_collate_schema, default_collate_name");
    }

    private static Declaration<NamedObject> collations() {
        return information(13_023, "collations", inventory -> TypeCatalogs.COLLATIONS.stream())
                .database("collation_catalog")
                .fixed("collation_schema", PG_CATALOG)
                .column("collation_name", NamedObject::name)
                .fixed("pad_attribute varchar", "NO PAD");
    }

    private static Declaration<Routine> routines() {
        return information(13_024, "routines", inventory -> inventory.routines().functions())
                .with(view -> identifying(view, routine -> routine))
                .database("routine_catalog")
                .fixed("routine_schema", PG_CATALOG)
                .column("routine_name", Routine::name)
                .column("routine_type varchar", routine -> routine.isAggregate() ? null : "FUNCTION")
                .nulls("module_catalog, module_schema, module_name, udt_catalog, udt_schema, udt_name")
                .with(view -> describing(view, "type_udt", Routine::result))
                .fixed("dtd_identifier", "0")
                .fixed("routine_body varchar", "EXTERNAL")
                .column("routine_definition varchar", Routine::name)
                .nulls("external_name varchar")
                .fixed("external_language varchar", "INTERNAL")
                .fixed("parameter_style varchar", "GENERAL")
                .column("is_deterministic varchar", routine -> yesOrNo(routine.volatility() == Volatility.IMMUTABLE))
                .fixed("sql_data_access varchar", "MODIFIES")
                .column("is_null_call varchar", routine -> yesOrNo(routine.strict()))
                .nulls("sql_path varchar")
                .fixed("schema_level_routine varchar", "YES")
                .fixed("max_dynamic_result_sets int4", 0)
                .nulls("is_user_defined_cast varchar, is_implicitly_invocable varchar")
                .fixed("security_type varchar", "INVOKER");
    }

    private static Declaration<Parameter> parameters() {
        return information(
                        13_025,
                        "parameters",
                        inventory -> inventory
                                .routines()
                                .functions()
                                .flatMap(routine -> IntStream.range(
                                                0, routine.parameters().size())
                                        .mapToObj(index -> new Parameter(
                                                routine,
                                                index + 1,
                                                routine.parameters().get(index)))))
                .with(view -> identifying(view, Parameter::routine))
                .column("ordinal_position int4", Parameter::position)
                .fixed("parameter_mode varchar", "IN")
                .fixed("is_result varchar, as_locator varchar", "NO")
                .nulls("parameter_name")
                .with(view -> describing(view, "udt", Parameter::type))
                .column("dtd_identifier", parameter -> Integer.toString(parameter.position()))
                .nulls("parameter_default varchar");
    }

    private static <R> void identifying(Declaration<R> view, Function<R, Routine> routine) {
        view.database("specific_catalog")
                .fixed("specific_schema", PG_CATALOG)
                .column(
                        "specific_name",
                        row -> routine.apply(row).name() + "_"
                                + routine.apply(row).oid());
    }

    /** Adds the columns that describe a type without modifiers. */
    private static <R> void describing(Declaration<R> view, String prefix, Function<R, Integer> type) {
        view.column("data_type varchar", row -> TypeMeasures.dataType(type.apply(row)))
                .nulls("character_maximum_length int4, character_octet_length int4")
                .nulls("character_set_catalog, character_set_schema, character_set_name")
                .nulls("collation_catalog, collation_schema, collation_name")
                .nulls("numeric_precision int4, numeric_precision_radix int4, numeric_scale int4")
                .nulls("datetime_precision int4, interval_type varchar, interval_precision int4")
                .database(prefix + "_catalog")
                .fixed(prefix + "_schema", PG_CATALOG)
                .column(
                        prefix + "_name",
                        row -> Types.find(type.apply(row)).map(ListedType::name).orElse(null))
                .nulls("scope_catalog, scope_schema, scope_name, maximum_cardinality int4");
    }
}
