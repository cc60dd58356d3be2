package io.frazil.engine.function;

import static io.frazil.functions.Volatility.STABLE;
import static io.frazil.functions.Volatility.VOLATILE;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.engine.access.Role;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.SessionState;
import io.frazil.engine.session.Setting;
import io.frazil.engine.session.Settings;
import io.frazil.engine.system.inventory.NamedObject;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The functions of the session. */
public final class SessionFunctions extends QueryFunction {
    public SessionFunctions(CallSite site) {
        super(site);
    }

    @Scalar(
            value = {"current_setting(text) -> text", "current_setting(text, bool) -> text"},
            volatility = STABLE,
            doc = "The value of a setting. If the second argument is true, that of an unknown one is null.")
    public void setting(Bytes name, Cell[] mayBeMissing, Cell out) {
        Optional<String> value = context().setting(name.toString());
        if (value.isEmpty() && (mayBeMissing.length == 0 || !mayBeMissing[0].getBoolean())) {
            throw Settings.unrecognized(name.toString());
        }
        giveText(value, out);
    }

    @Scalar(
            value = "pg_client_encoding() -> name",
            total = true,
            volatility = STABLE,
            doc = "The setting client_encoding.")
    public void clientEncoding(Bytes out) {
        out.appendUtf8(context().session().settings().get(Setting.CLIENT_ENCODING));
    }

    @Scalar(
            value = "pg_backend_pid() -> int4",
            total = true,
            volatility = STABLE,
            doc = "The session's process id in pg_stat_activity.")
    public long processId() {
        return context().session().listener().processId();
    }

    @Scalar(
            value = "pg_cancel_backend(int4) -> bool",
            volatility = VOLATILE,
            doc = "Cancels the statement of a session, and tells whether there is such a session.")
    public boolean cancel(long processId) {
        return signal(processId, "cancel superuser query", "query is being canceled", SessionState::cancel);
    }

    @Scalar(
            value = "pg_terminate_backend(int4) -> bool",
            volatility = VOLATILE,
            doc = "Ends a session, and tells whether there was such a session.")
    public boolean terminate(long processId) {
        return signal(
                processId,
                "terminate superuser process",
                "process is being terminated",
                session -> session.listener()
                        .disconnect(new SqlException(
                                SqlState.ADMIN_SHUTDOWN, "terminating connection due to administrator command")));
    }

    private boolean signal(long processId, String onSuperuser, String onOther, Consumer<SessionState> signal) {
        SessionState own = context().session();
        Optional<SessionState> target = own.services().sessions().find(processId);
        target.map(session -> session.login().role()).ifPresent(role -> {
            Authority authority = own.authority();
            if (authority.as(role).isSuperuser() && !authority.isSuperuser()) {
                throw Authority.refusal("must be a superuser to " + onSuperuser);
            }
            if (!authority.rights().hasPrivilegesOf(role) && !authority.rights().hasPrivilegesOf(Role.SIGNAL_BACKEND)) {
                throw Authority.refusal(
                        "must be a member of the role whose " + onOther + " or member of pg_signal_backend");
            }
        });
        target.ifPresentOrElse(
                signal,
                () -> own.notice(new Notice(
                        Notice.Severity.WARNING,
                        SqlState.WARNING,
                        "PID " + processId + " is not a PostgreSQL backend process")));
        return target.isPresent();
    }

    @Scalar(
            value = "set_config(text, text, bool) -> text",
            volatility = VOLATILE,
            doc = "Changes a setting, as SET does or, if the third argument is true, SET LOCAL.")
    public void set(Bytes name, Bytes value, boolean local, Cell out) {
        context().session().set(name.toString(), value.toString(), local);
        giveText(context().setting(name.toString()), out);
    }

    @Scalar(
            value = "pg_sleep(float8) -> text",
            volatility = VOLATILE,
            doc = "Waits for some seconds, and gives an empty text.")
    public void sleep(double seconds, Cell out) {
        context()
                .session()
                .await(new CompletableFuture<Boolean>()
                        .completeOnTimeout(true, (long) (seconds * 1e9), TimeUnit.NANOSECONDS));
        out.startBytes();
    }

    @Scalar(
            value = "pg_advisory_unlock_all() -> text",
            volatility = VOLATILE,
            doc = "Gives an empty text: there are no advisory locks for a session to hold.")
    public void unlockAll(Cell out) {
        out.startBytes();
    }

    @Scalar(
            value = "pg_my_temp_schema() -> oid",
            volatility = STABLE,
            doc = "The schema of this session's temporary tables, or 0.")
    public long ownTemporarySchema() {
        return inventory().schemas().stream()
                .filter(schema -> schema.name().equals(context().session().temporarySchema()))
                .mapToLong(NamedObject::oid)
                .findFirst()
                .orElse(0);
    }

    @Scalar(
            value = "pg_is_other_temp_schema(oid) -> bool",
            volatility = STABLE,
            doc = "Whether a schema holds another session's temporary tables.")
    public boolean isOtherTemporarySchema(long oid) {
        return oid != ownTemporarySchema()
                && inventory().schemas().stream()
                        .anyMatch(schema -> schema.oid() == oid && CatalogState.isTemporary(schema.name()));
    }
}
