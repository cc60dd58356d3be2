package io.frazil.iceberg.rest;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** An HTTP status, and JSON or nothing. */
public record CatalogReply(int status, String json) {
    static final CatalogReply NO_CONTENT = new CatalogReply(204, "");

    /** A refusal in the protocol's form. */
    public static CatalogReply refusal(int status, String message) {
        String type = switch (status) {
            case 401 -> "NotAuthorizedException";
            case 403 -> "ForbiddenException";
            default -> status < 500 ? "BadRequestException" : "ServiceFailureException";
        };
        return error(status, type, message);
    }

    /** Clients tell errors apart by {@code type}, the name of an exception of Iceberg's. */
    static CatalogReply error(int status, String type, String message) {
        ObjectNode reply = JsonNodeFactory.instance.objectNode();
        reply.putObject("error").put("message", message).put("type", type).put("code", status);
        return new CatalogReply(status, reply.toString());
    }

    static CatalogReply of(ObjectNode reply) {
        return new CatalogReply(200, reply.toString());
    }
}
