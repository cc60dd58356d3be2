package io.frazil.core.session;

import io.frazil.core.login.User;
import java.util.Map;

/** Opens a session for each client. Thread-safe. */
public interface SessionFactory {
    /**
     * Opens a session, and reports its initial settings to {@code listener} before it returns.
     *
     * @param startup the client's startup parameters: {@code database} and settings such as {@code
     *     TimeZone}, with those inside {@code options} already split out
     */
    Session open(User user, Map<String, String> startup, SessionListener listener);
}
