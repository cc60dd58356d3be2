package io.frazil.engine.session;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.archive.ArchiveStatus;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.system.SystemCatalog;
import io.frazil.engine.system.inventory.Inventory;
import io.frazil.engine.system.inventory.SessionFacts;
import io.frazil.functions.QueryFacts;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The catalog and the session as the functions and system relations of one running query see them. */
public final class QueryContext implements QueryFacts, SessionFacts {
    private final SessionState session;
    private final CatalogState catalog;
    private final Moment moment;
    private final long now;
    private @Nullable Inventory inventory;

    QueryContext(SessionState session, CatalogState catalog, Moment moment, long now) {
        this.session = session;
        this.catalog = catalog;
        this.moment = moment;
        this.now = now;
    }

    /** The session. Rows are computed as they are sent, so an implicit transaction may have committed by now. */
    public SessionState session() {
        return session;
    }

    public CatalogState catalog() {
        return catalog;
    }

    public Inventory inventory() {
        if (inventory == null) {
            inventory = new Inventory(
                    catalog, SystemCatalog.entries(), moment, session.services().functions(), this);
        }
        return inventory;
    }

    /** The value of a setting as SHOW gives it. */
    public Optional<String> setting(String name) {
        session.transaction();
        return session.settings().find(name);
    }

    @Override
    public void checkCancelled() {
        session.check();
    }

    @Override
    public String user() {
        return session.user();
    }

    @Override
    public Authority authority() {
        return session.authority();
    }

    @Override
    public String database() {
        return session.database();
    }

    @Override
    public List<String> effectivePath() {
        return new Names(session, catalog, moment.catalog()).effectivePath();
    }

    /** The schema that a qualified name means, which for {@code pg_temp} is the session's own. */
    public String schemaNamed(String written) {
        Names names = new Names(session, catalog, moment.catalog());
        if (!names.hasSchema(written)) {
            throw new SqlException(SqlState.INVALID_SCHEMA_NAME, "schema \"" + written + "\" does not exist");
        }
        return names.actual(written);
    }

    @Override
    public List<SettingValue> settings() {
        return Arrays.stream(Setting.values())
                .map(setting -> new SettingValue(
                        setting.spelling(),
                        setting(setting.spelling()).orElseThrow(),
                        setting.initial(),
                        isChangeable(setting)))
                .toList();
    }

    private static boolean isChangeable(Setting setting) {
        try {
            setting.canonical(setting.initial());
            return true;
        } catch (SqlException refused) {
            return false;
        }
    }

    @Override
    public List<Activity> activities() {
        return session.services().sessions().activities();
    }

    @Override
    public List<ArchiveStatus> archives() {
        return session.services().archives().statuses();
    }

    @Override
    public String conceal(String error) {
        return session.services().json().vault().concealment().apply(error);
    }

    @Override
    public long now() {
        return now;
    }
}
