package io.frazil.server.http;

import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.login.Entrance;
import io.frazil.core.login.Logins;
import io.frazil.core.login.User;
import io.frazil.engine.login.Tokens;
import java.util.Base64;
import java.util.Locale;

/** Finds the user of a request by its Authorization header: Basic, or Bearer with a token. */
public record HttpLogin(Entrance entrance, Tokens tokens) {
    Logins logins() {
        return entrance.logins();
    }

    User logIn(Request request, String name, String password) {
        return entrance.loginsOf(request.clientAddress(), request.serverAddress())
                .logIn(name, password);
    }

    /** Throws unless the request may log in. */
    User userOf(Request request) {
        String header = request.header("Authorization").orElse(null);
        if (header == null) {
            return logins().trusted(User.ADMINISTRATOR.name())
                    .orElseThrow(() -> new Refusal(HTTP_UNAUTHORIZED, "log in with a user and password, or a token"));
        }
        String[] parts = header.strip().split(" +", 2);
        return switch (parts.length == 2 ? parts[0].toLowerCase(Locale.ROOT) : "") {
            case "basic" -> basic(request, parts[1]);
            case "bearer" -> tokens.redeem(parts[1]);
            default -> throw malformed();
        };
    }

    @SuppressWarnings("UnusedException") // The cause may quote a password.
    private User basic(Request request, String encoded) {
        String[] credentials;
        try {
            credentials = new String(Base64.getDecoder().decode(encoded), UTF_8).split(":", 2);
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
        if (credentials.length < 2) {
            throw malformed();
        }
        return logIn(request, credentials[0], credentials[1]);
    }

    private static Refusal malformed() {
        return new Refusal(HTTP_UNAUTHORIZED, "the Authorization header must be Basic or Bearer");
    }
}
