package io.frazil.engine.system.inventory;

import io.frazil.engine.archive.ArchiveStatus;
import io.frazil.engine.authority.Authority;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the system relations show of the session that reads them, and of the others. */
public interface SessionFacts {
    String user();

    Authority authority();

    String database();

    /** The schemas in which a name is looked for, in order, with those that are searched implicitly. */
    List<String> effectivePath();

    List<SettingValue> settings();

    List<Activity> activities();

    List<ArchiveStatus> archives();

    /** Masks the secrets in a connector's error. */
    String conceal(String error);

    /** The reader's {@code now()}, in microseconds since 1970. */
    long now();

    /** A setting as SHOW gives it, with the value that every session starts from. */
    record SettingValue(String name, String value, String initial, boolean changeable) {}

    /**
     * What a session is doing. Times are microseconds since 1970.
     *
     * @param query the statement that is running, or else the last one
     */
    record Activity(
            int processId,
            long role,
            String user,
            String database,
            String application,
            long sessionStart,
            @Nullable Long transactionStart,
            @Nullable Long queryStart,
            long stateChange,
            String state,
            String query) {}
}
