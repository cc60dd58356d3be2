package io.frazil.server.console;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.frazil.server.http.Refusal;
import io.frazil.server.http.Request;
import java.io.IOException;

/** Reads the endpoints' requests and writes their events. */
final class Json {
    private static final int MOST_REQUEST_BYTES = 1 << 20;
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .defaultPropertyInclusion(JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, null))
            .build();

    private Json() {}

    /** The body of a POST to the route's own path. */
    @SuppressWarnings("UnusedException") // The cause may quote a password.
    static <T> T read(Request request, Class<T> type, String expected) throws IOException {
        request.requireOwnPath();
        request.requireMethod("POST");
        Refusal malformed = new Refusal(HTTP_BAD_REQUEST, "the body must be JSON such as " + expected);
        try {
            T body = MAPPER.readValue(request.body(MOST_REQUEST_BYTES), type);
            if (body == null) {
                throw malformed;
            }
            return body;
        } catch (JsonProcessingException e) {
            throw malformed;
        }
    }

    static byte[] write(Event event) throws IOException {
        return MAPPER.writeValueAsBytes(event);
    }
}
