package io.frazil.server.http;

import java.io.IOException;
import java.net.HttpURLConnection;

/** The port opens only after recovery, so a server that answers is both alive and ready. */
public final class HealthRoute implements Route {
    @Override
    public boolean needsLogin() {
        return false;
    }

    @Override
    public void answer(Request request) throws IOException {
        request.requireOwnPath();
        request.respondWithText(HttpURLConnection.HTTP_OK, "ok\n");
    }
}
