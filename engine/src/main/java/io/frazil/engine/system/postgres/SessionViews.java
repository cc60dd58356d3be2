package io.frazil.engine.system.postgres;

import static io.frazil.engine.system.postgres.Declaration.catalog;

import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.engine.access.Rights;
import io.frazil.engine.access.Role;
import io.frazil.engine.system.inventory.Inventory;
import io.frazil.engine.system.inventory.NamedObject;
import io.frazil.engine.system.inventory.Oids;
import io.frazil.engine.system.inventory.SessionFacts.Activity;
import io.frazil.engine.system.inventory.SessionFacts.SettingValue;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of settings, sessions and time zones. */
final class SessionViews {
    private static final DateTimeFormatter ABBREVIATION = DateTimeFormatter.ofPattern("zzz", Locale.US);

    private SessionViews() {}

    static List<Declaration<?>> all() {
        return List.of(settings(), activity(), timeZones());
    }

    private static Declaration<SettingValue> settings() {
        return catalog(12_104, "pg_settings", inventory -> inventory.session().settings().stream())
                .column("name text", SettingValue::name)
                .column("setting text", SettingValue::value)
                .nulls("unit text, category text, short_desc text, extra_desc text")
                .column("context text", setting -> setting.changeable() ? "user" : "internal")
                .column("vartype text", setting -> typeOf(setting.initial()))
                .column("source text", setting -> setting.value().equals(setting.initial()) ? "default" : "session")
                .nulls("min_val text, max_val text, enumvals text[]")
                .column("boot_val text, reset_val text", SettingValue::initial)
                .nulls("sourcefile text, sourceline int4")
                .fixed("pending_restart bool", false);
    }

    private static String typeOf(String initial) {
        if (initial.matches("on|off")) {
            return "bool";
        }
        return initial.matches("\\d+") ? "integer" : "string";
    }

    private static Declaration<Activity> activity() {
        return catalog(12_222, "pg_stat_activity", inventory -> inventory.session().activities().stream())
                .fixed("datid oid", Oids.DATABASE)
                .column("datname", Activity::database)
                .column("pid int4", Activity::processId)
                .nulls("leader_pid int4")
                .lookup(
                        "usesysid oid",
                        (inventory, activity) -> NamedObject.find(
                                        inventory.roles().named(), activity.user())
                                .map(NamedObject::oid)
                                .orElse(activity.role()))
                .column("usename", Activity::user)
                .column("application_name text", Activity::application)
                .nulls("client_addr text, client_hostname text, client_port int4")
                .lookup("backend_start timestamptz", ifVisible(Activity::sessionStart))
                .lookup("xact_start timestamptz", ifVisible(Activity::transactionStart))
                .lookup("query_start timestamptz", ifVisible(Activity::queryStart))
                .lookup("state_change timestamptz", ifVisible(Activity::stateChange))
                .nulls("wait_event_type text, wait_event text")
                .lookup("state text", ifVisible(Activity::state))
                .nulls("backend_xid xid, backend_xmin xid, query_id int8")
                .lookup(
                        "query text",
                        (inventory, activity) ->
                                isVisible(activity, inventory) ? activity.query() : "<insufficient privilege>")
                .fixed("backend_type text", "client backend");
    }

    private static BiFunction<Inventory, Activity, @Nullable Object> ifVisible(
            Function<Activity, @Nullable Object> value) {
        return (inventory, activity) -> isVisible(activity, inventory) ? value.apply(activity) : null;
    }

    private static boolean isVisible(Activity activity, Inventory inventory) {
        Rights rights = inventory.session().authority().rights();
        return rights.hasPrivilegesOf(activity.role()) || rights.hasPrivilegesOf(Role.READ_ALL_STATS);
    }

    private static Declaration<ZonedDateTime> timeZones() {
        return catalog(12_126, "pg_timezone_names", SessionViews::nowInEachZone)
                .column("name text", now -> now.getZone().getId())
                .column("abbrev text", ABBREVIATION::format)
                .column(
                        "utc_offset interval",
                        now -> TextForm.parse(
                                SqlType.INTERVAL, now.getOffset().getTotalSeconds() + " seconds", now.getZone()))
                .column("is_dst bool", now -> now.getZone().getRules().isDaylightSavings(now.toInstant()));
    }

    private static Stream<ZonedDateTime> nowInEachZone(Inventory inventory) {
        Instant now = Instant.EPOCH.plus(inventory.session().now(), ChronoUnit.MICROS);
        return ZoneId.getAvailableZoneIds().stream().sorted().map(zone -> now.atZone(ZoneId.of(zone)));
    }
}
