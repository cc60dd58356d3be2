package io.frazil.engine.session;

import io.frazil.core.session.SessionListener;
import java.util.List;
import java.util.function.UnaryOperator;

/** A session's settings through its transactions. It tells the client of each change to one that is reported. */
final class SessionSettings {
    /** What a partial rollback goes back to. */
    record Mark(Settings pending, Settings current) {}

    private final SessionListener listener;

    /** What RESET goes back to. */
    private final Settings atStartup;

    /** What a rollback goes back to. */
    private Settings committed;

    /** What a commit keeps: all but SET LOCAL. */
    private Settings pending;

    private Settings current;

    SessionSettings(Settings atStartup, SessionListener listener) {
        this.listener = listener;
        this.atStartup = atStartup;
        committed = atStartup;
        pending = atStartup;
        current = atStartup;
        for (Setting setting : Setting.values()) {
            if (setting.isReported()) {
                listener.settingChanged(setting.spelling(), atStartup.get(setting));
            }
        }
    }

    Settings current() {
        return current;
    }

    /** The value that RESET gives a setting. */
    String atStartup(String name) {
        return atStartup.find(name).orElse("");
    }

    /** Makes a change to what a commit keeps. */
    void keep(UnaryOperator<Settings> change) {
        pending = change.apply(pending);
    }

    /** Puts settings in force until the transaction ends. */
    void use(Settings settings) {
        Settings before = current;
        current = settings;
        if (!settings.equals(before)) {
            for (Setting setting : Setting.values()) {
                if (setting.isReported() && !settings.get(setting).equals(before.get(setting))) {
                    listener.settingChanged(setting.spelling(), settings.get(setting));
                }
            }
        }
    }

    void reset(boolean roleToo) {
        pending = roleToo ? atStartup : Identity.keptFrom(pending, atStartup);
        Settings reset = roleToo ? atStartup : Identity.keptFrom(current, atStartup);
        for (Setting mode : List.of(Setting.TRANSACTION_ISOLATION, Setting.TRANSACTION_READ_ONLY)) {
            reset = reset.with(mode.spelling(), current.get(mode));
        }
        use(reset);
    }

    Mark mark() {
        return new Mark(pending, current);
    }

    void rollBackTo(Mark mark) {
        pending = mark.pending();
        use(mark.current());
    }

    /** Keeps the transaction's lasting changes. Its local ones stay in force until {@link #endTransaction}. */
    void commit() {
        committed = pending;
    }

    /** Undoes all that has not been committed. */
    void endTransaction() {
        pending = committed;
        use(committed);
    }
}
