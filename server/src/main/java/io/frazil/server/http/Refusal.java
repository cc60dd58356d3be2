package io.frazil.server.http;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import io.frazil.core.error.SqlException;

/** Why a request is not served, with the status that says so. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String message;

    public Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
        this.message = message;
    }

    static Refusal of(SqlException error) {
        int status = switch (error.state()) {
            case INVALID_PASSWORD, INVALID_AUTHORIZATION_SPECIFICATION -> HTTP_UNAUTHORIZED;
            case INSUFFICIENT_PRIVILEGE -> HTTP_FORBIDDEN;
            case ADMIN_SHUTDOWN, TOO_MANY_CONNECTIONS -> HTTP_UNAVAILABLE;
            case INTERNAL_ERROR, IO_ERROR, DATA_CORRUPTED -> HTTP_INTERNAL_ERROR;
            default -> HTTP_BAD_REQUEST;
        };
        return new Refusal(status, error.getMessage());
    }

    public int status() {
        return status;
    }

    @Override
    public String getMessage() {
        return message;
    }
}
