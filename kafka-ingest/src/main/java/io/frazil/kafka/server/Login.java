package io.frazil.kafka.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.frazil.core.error.SqlException;
import io.frazil.core.login.Logins;
import io.frazil.core.login.ScramExchange;
import io.frazil.core.login.User;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.common.errors.IllegalSaslStateException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.message.SaslAuthenticateResponseData;
import org.apache.kafka.common.message.SaslHandshakeResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** The SASL login of one connection, which has one try. Its requests come one at a time, but on any thread. */
final class Login {
    private static final String PLAIN = "PLAIN";
    private static final List<String> MECHANISMS = List.of(ScramExchange.MECHANISM, PLAIN);

    private final Logins logins;
    private final Function<User, Permissions> permissionsOf;
    private volatile @Nullable Permissions permissions;
    private volatile @Nullable String mechanism;
    private volatile @Nullable ScramExchange exchange;
    private volatile boolean unframed;
    private volatile boolean failed;

    Login(Logins logins, Function<User, Permissions> permissionsOf) {
        this.logins = logins;
        this.permissionsOf = permissionsOf;
    }

    boolean isDone() {
        return permissions != null;
    }

    /** Whether the client is as good as logged in, so that its requests may be large and it need not hurry. */
    boolean isTrusted() {
        return isDone() || (mechanism == null && logins.isOpen());
    }

    /** After version 0 of the handshake, tokens come without a request around them. */
    boolean awaitsBareToken() {
        return unframed && !isDone();
    }

    /** Throws unless the client has logged in. One that skips SASL is the administrator if the server has no password. */
    void complete() {
        if (!isDone()) {
            permissions = logins.trusted(User.ADMINISTRATOR.name())
                    .filter(user -> mechanism == null)
                    .map(permissionsOf)
                    .orElseThrow(() -> new IllegalSaslStateException(
                            "the client has not logged in with SASL (" + String.join(" or ", MECHANISMS) + ")"));
        }
    }

    Permissions permissions() {
        return requireNonNull(permissions);
    }

    SaslHandshakeResponseData handshake(String wanted, short version) {
        SaslHandshakeResponseData response = new SaslHandshakeResponseData().setMechanisms(MECHANISMS);
        if (mechanism != null || isDone()) {
            return response.setErrorCode(Errors.ILLEGAL_SASL_STATE.code());
        }
        if (!MECHANISMS.contains(wanted)) {
            return response.setErrorCode(Errors.UNSUPPORTED_SASL_MECHANISM.code());
        }
        mechanism = wanted;
        unframed = version == 0;
        return response;
    }

    SaslAuthenticateResponseData authenticate(byte[] token) {
        SaslAuthenticateResponseData response = new SaslAuthenticateResponseData();
        try {
            return response.setAuthBytes(answer(token));
        } catch (SaslAuthenticationException | IllegalSaslStateException e) {
            return response.setErrorCode(Errors.forException(e).code()).setErrorMessage(e.getMessage());
        }
    }

    /** Answers one token, or throws. It may take milliseconds. */
    byte[] answer(byte[] token) {
        if (mechanism == null || failed || isDone()) {
            throw new IllegalSaslStateException("no SASL token is expected");
        }
        String message = new String(token, UTF_8);
        try {
            return (PLAIN.equals(mechanism) ? plain(message) : scram(message)).getBytes(UTF_8);
        } catch (SqlException e) {
            failed = true;
            throw new SaslAuthenticationException(e.getMessage(), e);
        }
    }

    private String plain(String message) {
        String[] parts = message.split("\0", -1);
        if (parts.length != 3 || !(parts[0].isEmpty() || parts[0].equals(parts[1]))) {
            throw Logins.wrongPassword("");
        }
        permissions = permissionsOf.apply(logins.logIn(parts[1], parts[2]));
        return "";
    }

    private String scram(String message) {
        ScramExchange begun = exchange;
        if (begun == null) {
            begun = new ScramExchange(logins, ScramExchange.nameIn(message), message);
            exchange = begun;
            return begun.challenge();
        }
        ScramExchange.Success success = begun.finish(message);
        permissions = permissionsOf.apply(success.user());
        return success.message();
    }
}
