package io.frazil.kafka.client;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;

/** Gives SASL the name and password in a client's settings. It is public because the client makes it by reflection. */
public final class Login implements AuthenticateCallbackHandler {
    static final String USERNAME = "frazil.username";
    static final String PASSWORD = "frazil.password";

    private String username = "";
    private String password = "";

    @Override
    public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> entries) {
        username = ((Password) requireNonNull(settings.get(USERNAME))).value();
        password = ((Password) requireNonNull(settings.get(PASSWORD))).value();
    }

    @Override
    public void handle(Callback[] callbacks) throws UnsupportedCallbackException {
        for (Callback callback : callbacks) {
            if (callback instanceof NameCallback name) {
                name.setName(username);
            } else if (callback instanceof PasswordCallback secret) {
                secret.setPassword(password.toCharArray());
            } else {
                throw new UnsupportedCallbackException(callback);
            }
        }
    }

    @Override
    public void close() {}
}
