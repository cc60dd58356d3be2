package io.frazil.kafka.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.error.SqlException;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.Malformed;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes a payload out of Kafka Connect's envelope, if it is in one, and has it read by the schema beside it. */
final class ConnectDecoder implements Format.Decoder {
    private static final int MAX_REMEMBERED_SCHEMAS = 32;
    private static final byte[] SCHEMA = "\"schema\"".getBytes(UTF_8);
    private static final byte[] PAYLOAD = "\"payload\"".getBytes(UTF_8);

    private final Function<ConnectSchema, JsonDecoder> decoders;
    private final boolean schemaIsOptional;
    private final JsonDecoder withoutSchema;
    private final Map<ByteBuffer, JsonDecoder> bySchema = new HashMap<>();
    private final JsonScanner json = new JsonScanner();
    private byte[] lastSchema = {};
    private JsonDecoder lastDecoder;
    private int schemaStart;
    private int schemaLength;
    private int payloadStart;
    private int payloadLength;

    /** If the {@code schemaIsOptional}, an object with nothing but a payload is an envelope too. */
    ConnectDecoder(Function<ConnectSchema, JsonDecoder> decoders, boolean schemaIsOptional) {
        this.decoders = decoders;
        this.schemaIsOptional = schemaIsOptional;
        withoutSchema = decoders.apply(ConnectSchema.NONE);
        lastDecoder = withoutSchema;
    }

    @Override
    public @Nullable String decode(byte[] value, int start, int length) {
        if (!findEnvelope(value, start, length)) {
            return isNull(value, start, length) ? NO_VALUE : withoutSchema.decode(value, start, length);
        }
        if (isNull(value, payloadStart, payloadLength)) {
            return NO_VALUE;
        }
        try {
            return decoderFor(value).decode(value, payloadStart, payloadLength);
        } catch (SqlException e) {
            return "the record's \"schema\" is not one of Kafka Connect: " + e.getMessage();
        }
    }

    @Override
    public void decodeWhole(byte[] value, int start, int length, Cell out) {
        withoutSchema.decodeWhole(value, start, length, out);
    }

    private boolean isNull(byte[] value, int start, int length) {
        try {
            json.pointAt(value, start, length);
            return json.passNull() && json.isAtEnd();
        } catch (Malformed reportedByTheDecoder) {
            return false;
        }
    }

    private boolean findEnvelope(byte[] value, int start, int length) {
        schemaLength = 0;
        payloadLength = 0;
        try {
            json.pointAt(value, start, length);
            if (json.peek() != '{') {
                return false;
            }
            for (boolean more = json.enter('}'); more; more = json.hasAnother('}')) {
                if (!passMember()) {
                    return false;
                }
            }
            return json.isAtEnd() && payloadLength > 0 && (schemaLength > 0 || schemaIsOptional);
        } catch (Malformed reportedByTheDecoder) {
            return false;
        }
    }

    /** Returns whether an envelope can have the member. */
    private boolean passMember() {
        json.passName();
        if (isNamed(SCHEMA)) {
            json.passWhole();
            schemaStart = json.scalarStart();
            schemaLength = json.scalarLength();
        } else if (isNamed(PAYLOAD)) {
            json.passWhole();
            payloadStart = json.scalarStart();
            payloadLength = json.scalarLength();
        } else {
            return false;
        }
        return true;
    }

    private boolean isNamed(byte[] name) {
        int start = json.scalarStart();
        return Arrays.equals(json.scalar(), start, start + json.scalarLength(), name, 0, name.length);
    }

    private JsonDecoder decoderFor(byte[] value) {
        int end = schemaStart + schemaLength;
        if (schemaLength == 0) {
            return withoutSchema;
        }
        if (!Arrays.equals(value, schemaStart, end, lastSchema, 0, lastSchema.length)) {
            byte[] schema = Arrays.copyOfRange(value, schemaStart, end);
            if (bySchema.size() == MAX_REMEMBERED_SCHEMAS) {
                bySchema.clear();
            }
            json.pointAt(schema, 0, schema.length);
            lastDecoder =
                    bySchema.computeIfAbsent(ByteBuffer.wrap(schema), same -> decoders.apply(ConnectSchema.read(json)));
            lastSchema = schema;
        }
        return lastDecoder;
    }
}
