package io.frazil.server.http;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import com.fasterxml.jackson.databind.json.JsonMapper;
import io.frazil.core.login.Entrance;
import io.frazil.core.login.User;
import io.frazil.engine.login.Tokens;
import java.io.IOException;
import java.util.Map;

/** OAuth 2's token endpoint, as Iceberg's clients use it: a user and password, or a token, buy a new token. */
public final class TokenRoute implements Route {
    private static final String CREDENTIALS = "client_credentials";
    private static final String EXCHANGE = "urn:ietf:params:oauth:grant-type:token-exchange";

    private final HttpLogin login;

    public TokenRoute(HttpLogin login) {
        this.login = login;
    }

    @Override
    public boolean needsLogin() {
        return false;
    }

    @Override
    public void answer(Request request) throws IOException {
        request.requireMethod("POST");
        Map<String, String> form = request.form(Entrance.MOST_BYTES);
        String grant = form.getOrDefault("grant_type", CREDENTIALS);
        if (!grant.equals(CREDENTIALS) && !grant.equals(EXCHANGE)) {
            throw new Refusal(HTTP_BAD_REQUEST, "grant_type must be " + CREDENTIALS + " or " + EXCHANGE);
        }
        String password = form.get("client_secret");
        User user = password == null
                ? login.userOf(request)
                : login.logIn(request, form.getOrDefault("client_id", User.ADMINISTRATOR.name()), password);
        respond(
                request,
                HTTP_OK,
                Map.of(
                        "access_token",
                        login.tokens().issue(user),
                        "token_type",
                        "bearer",
                        "issued_token_type",
                        "urn:ietf:params:oauth:token-type:access_token",
                        "expires_in",
                        Tokens.LIFETIME.toSeconds()));
    }

    @Override
    public void refuse(Request request, Refusal refusal) throws IOException {
        String error = refusal.status() == HTTP_UNAUTHORIZED ? "invalid_client" : "invalid_request";
        respond(request, refusal.status(), Map.of("error", error, "error_description", refusal.getMessage()));
    }

    private static void respond(Request request, int status, Map<String, Object> body) throws IOException {
        request.respond(status, "application/json", Json.MAPPER.writeValueAsBytes(body));
    }

    private static final class Json {
        static final JsonMapper MAPPER = new JsonMapper();
    }
}
