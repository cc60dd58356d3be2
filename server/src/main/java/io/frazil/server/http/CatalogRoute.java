package io.frazil.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.engine.Engine;
import io.frazil.iceberg.rest.CatalogReply;
import java.io.IOException;

/** The Iceberg REST catalog, as each user may see it. */
public record CatalogRoute(Engine engine) implements Route {
    public static final String PATH = "/v1";

    @Override
    public void answer(Request request) throws IOException {
        send(
                request,
                engine.restCatalog(request.user())
                        .answer(
                                request.method(),
                                request.path().replaceFirst("^/", ""),
                                request.query().get("parent")));
    }

    @Override
    public void refuse(Request request, Refusal refusal) throws IOException {
        send(request, CatalogReply.refusal(refusal.status(), refusal.getMessage()));
    }

    private static void send(Request request, CatalogReply reply) throws IOException {
        if (reply.json().isEmpty()) {
            request.respond(reply.status());
        } else {
            request.respond(reply.status(), "application/json", reply.json().getBytes(UTF_8));
        }
    }
}
