package io.frazil.engine.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.error.WouldBlock;
import io.frazil.core.login.User;
import io.frazil.core.session.Session.TransactionStatus;
import io.frazil.core.session.SessionListener;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.epoch.Cancellation;
import io.frazil.engine.epoch.Commit;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What lasts from one statement of a session to the next. One thread at a time uses it, except to cancel. */
public final class SessionState implements Cancellation {
    private static final String DEFAULT_DATABASE = "frazil";
    private static final Set<String> NOT_SETTINGS = Set.of("user", "database");

    private final Services services;
    private final SessionListener listener;
    private final Identity identity;
    private final String database;
    private final Cursors cursors = new Cursors();
    private final DrawnValues drawnValues = new DrawnValues();
    private final Savepoints savepoints = new Savepoints();
    private final SessionSettings settings;

    private @Nullable Transaction transaction;
    private @Nullable String temporarySchema;
    private TransactionStatus status = TransactionStatus.IDLE;
    private volatile boolean cancelled;
    private long statementStartNanos;
    private boolean hasDeadline;
    private boolean mayBlock = true;
    private boolean lastBeforeSync;

    public SessionState(Services services, User login, Map<String, String> startup, SessionListener listener) {
        this.services = services;
        this.listener = listener;
        identity = new Identity(login);
        database = startup.getOrDefault("database", DEFAULT_DATABASE);
        Settings initial = Settings.INITIAL.with(Setting.SESSION_AUTHORIZATION.spelling(), login.name());
        for (Map.Entry<String, String> given : startup.entrySet()) {
            if (!NOT_SETTINGS.contains(given.getKey())) {
                initial = initial.with(given.getKey(), given.getValue());
            }
        }
        settings = new SessionSettings(
                identity.assume(initial, services.loop().moments().catalog().access()), listener);
    }

    public Services services() {
        return services;
    }

    public SessionListener listener() {
        return listener;
    }

    public DrawnValues drawnValues() {
        return drawnValues;
    }

    /** For a function, which may run after its statement's implicit transaction has ended. */
    public void checkWritable(String command) {
        transaction().checkWritable(command);
    }

    public Cursors cursors() {
        return cursors;
    }

    String user() {
        return settings().user();
    }

    public User login() {
        return identity.login();
    }

    /** What the session may do by the newest catalog, with its transaction's changes, whatever moment it reads. */
    public Authority authority() {
        CatalogState newest = services.loop().moments().catalog();
        return identity.authority(transaction == null ? newest : transaction.catalogOver(newest), settings());
    }

    /** The role that {@code session_user} names. */
    public long sessionRole() {
        return identity.sessionRole(authority().catalog().access(), settings());
    }

    String database() {
        return database;
    }

    /** The name of the schema for this session's temporary relations, once it has needed one. */
    public @Nullable String temporarySchema() {
        return temporarySchema;
    }

    void needTemporarySchema() {
        if (temporarySchema == null) {
            temporarySchema = CatalogState.TEMPORARY_SCHEMA + "_"
                    + services.loop().identifiers().newRelation();
        }
    }

    /** Lets go of all that the session holds. */
    public void close() {
        cursors.closeAll();
        rollBack();
        String temporary = temporarySchema;
        if (temporary != null) {
            services.loop().commit(Commit.of(catalog -> catalog.withoutSchemas(temporary::equals)), Cancellation.NEVER);
        }
    }

    public Settings settings() {
        return settings.current();
    }

    public PlanSettings planSettings() {
        return new PlanSettings(
                settings().searchPath(), temporarySchema, user(), settings().zone());
    }

    /** Runs {@code calls} so that they do not block, or returns false. It tries only while a transaction is quick to end. */
    public boolean attempt(Runnable calls) {
        if (!cursors.isEmpty() || (transaction != null && transaction.hasUnsubmittedChanges())) {
            return false;
        }
        mayBlock = false;
        try {
            calls.run();
            return true;
        } catch (WouldBlock e) {
            return false;
        } finally {
            mayBlock = true;
        }
    }

    public boolean mayBlock() {
        return mayBlock;
    }

    /** Comes before all that may wait or take long, unless that is never reached in an {@link #attempt}. */
    public void checkMayBlock() {
        if (!mayBlock) {
            throw new WouldBlock();
        }
    }

    public void notice(Notice notice) {
        String least = settings().get(Setting.CLIENT_MIN_MESSAGES);
        if (!least.equals("error") && (!least.equals("warning") || notice.severity() == Notice.Severity.WARNING)) {
            listener.notice(notice);
        }
    }

    /** Changes a setting, or with a null value resets it. A {@code local} change ends with the transaction. */
    public void set(String name, @Nullable String value, boolean local) {
        Setting known = Setting.named(name).orElse(null);
        String wanted = value != null ? value : settings.atStartup(name);
        Settings changed = changed(settings(), known, name, wanted);
        Transaction running = transaction();
        if (known == Setting.TRANSACTION_ISOLATION) {
            running.setIsolation(changed.get(known));
        } else if (known == Setting.TRANSACTION_READ_ONLY) {
            running.setReadOnly(changed.get(known).equals("on"));
        } else if (!local) {
            settings.keep(kept -> changed(kept, known, name, wanted));
        }
        settings.use(changed);
    }

    private Settings changed(Settings before, @Nullable Setting known, String name, String value) {
        Settings changed = before.with(name, value);
        if (known == Setting.SESSION_AUTHORIZATION) {
            changed = changed.with(Setting.ROLE.spelling(), Setting.ROLE.initial());
        }
        return known == Setting.SESSION_AUTHORIZATION || known == Setting.ROLE
                ? identity.assume(changed, authority().catalog().access())
                : changed;
    }

    /** As in PostgreSQL, RESET ALL leaves the role alone, and DISCARD ALL does not. */
    public void resetSettings(boolean roleToo) {
        transaction();
        settings.reset(roleToo);
    }

    public TransactionStatus status() {
        return status;
    }

    /** The open transaction. If there is none, an implicit one begins. */
    public Transaction transaction() {
        if (transaction != null) {
            return transaction;
        }
        Transaction begun = new Transaction(services);
        transaction = begun;
        inherit(Setting.TRANSACTION_ISOLATION, Setting.DEFAULT_TRANSACTION_ISOLATION);
        inherit(Setting.TRANSACTION_READ_ONLY, Setting.DEFAULT_TRANSACTION_READ_ONLY);
        return begun;
    }

    private void inherit(Setting setting, Setting byDefault) {
        if (!settings().get(byDefault).equals(byDefault.initial())) {
            set(setting.spelling(), settings().get(byDefault), true);
        }
    }

    /** Makes the open transaction an explicit one. */
    public void begin() {
        transaction().makeExplicit();
        status = TransactionStatus.IN_TRANSACTION;
    }

    public void addSavepoint(String name) {
        savepoints.add(name, transaction().mark(), settings.mark(), cursors.declaredCount());
    }

    public void releaseSavepoint(String name) {
        savepoints.release(name);
    }

    /** Undoes all since a savepoint, which stays. A failed transaction can go on afterwards. */
    public void rollBackTo(String name) {
        restore(savepoints.rollBackTo(name));
        status = TransactionStatus.IN_TRANSACTION;
    }

    private void restore(Savepoints.Savepoint savepoint) {
        cursors.closeAfter(savepoint.cursors());
        settings.rollBackTo(savepoint.settings());
        transaction().rollBackTo(savepoint.transaction());
    }

    Savepoints savepoints() {
        return savepoints;
    }

    public void commitImplicit() {
        if (status == TransactionStatus.IDLE) {
            commit();
        }
    }

    /** Commits, or rolls back and throws. */
    public void commit() {
        try {
            if (transaction != null) {
                transaction.commit(this);
                settings.commit();
            }
            cursors.committed();
        } finally {
            rollBack();
        }
    }

    public void rollBack() {
        Transaction ending = transaction;
        transaction = null;
        status = TransactionStatus.IDLE;
        settings.endTransaction();
        cursors.endTransaction();
        savepoints.clear();
        if (ending != null) {
            ending.close();
        }
    }

    /**
     * Runs a statement that may be tried again. If it fails or would block, rolls back all but the settings, which earlier statements of
     * the same implicit transaction may have made.
     */
    public <T> T rollingBackToSettings(Supplier<T> attempt) {
        SessionSettings.Mark before = settings.mark();
        try {
            return attempt.get();
        } catch (SqlException | WouldBlock e) {
            rollBack();
            settings.rollBackTo(before);
            throw e;
        }
    }

    /** Rolls back, to the newest savepoint if there is one. An explicit transaction stays failed until the client says how to go on. */
    public void fail() {
        boolean explicit = status != TransactionStatus.IDLE;
        if (savepoints.isEmpty()) {
            rollBack();
        } else {
            restore(savepoints.rollBackTo(null));
        }
        if (explicit) {
            status = TransactionStatus.FAILED;
        }
    }

    /** Whether the transaction ends with the running statement. */
    public boolean commitsAfterStatement() {
        return status == TransactionStatus.IDLE && lastBeforeSync;
    }

    public void beginStatement(boolean last) {
        lastBeforeSync = last;
        cancelled = false;
        hasDeadline = settings().timeoutMillis() > 0;
        statementStartNanos = System.nanoTime();
    }

    /** The client has its answers, so a cancel request or a deadline no longer has anything to stop. */
    public void endStatements() {
        cancelled = false;
        hasDeadline = false;
    }

    public void cancel() {
        cancelled = true;
    }

    @Override
    public void check() {
        if (cancelled) {
            throw new SqlException(SqlState.QUERY_CANCELED, "canceling statement due to user request");
        }
        if (hasDeadline
                && settings().timeoutMillis() > 0
                && System.nanoTime() - statementStartNanos
                        > MILLISECONDS.toNanos(settings().timeoutMillis())) {
            throw new SqlException(SqlState.QUERY_CANCELED, "canceling statement due to statement timeout");
        }
    }
}
