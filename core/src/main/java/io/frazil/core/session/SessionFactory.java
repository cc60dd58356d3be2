package io.frazil.core.session;

import java.util.Map;

/** Opens a session for each client. Thread-safe. */
public interface SessionFactory {
    /**
     * Opens a session, and reports its initial settings to {@code listener} before it returns.
     *
     * @param startup the client's startup parameters: {@code user}, {@code database} and settings such as {@code
     *     TimeZone}, with those inside {@code options} already split out
     */
    Session open(Map<String, String> startup, SessionListener listener);
}
