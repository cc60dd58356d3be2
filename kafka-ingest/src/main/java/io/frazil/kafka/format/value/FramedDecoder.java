package io.frazil.kafka.format.value;

import io.frazil.core.error.SqlException;
import io.frazil.core.value.Cell;
import io.frazil.core.value.JsonbWriter;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.Framing;
import io.frazil.kafka.format.Malformed;
import io.frazil.kafka.format.RegisteredSchema;
import io.frazil.kafka.format.SchemaCursor;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decodes records that start with the id of their writer's schema, with a decoder for each schema that it has met. */
public final class FramedDecoder implements Format.Decoder {
    private static final int MAX_REMEMBERED_SCHEMAS = 256;

    /** Decodes what follows the id in the records of one schema. */
    public interface Body {
        /** Fills the fields, or throws {@link Malformed}. */
        void decode(BinaryInput in);

        /** Adds the record to {@code out}. */
        void addTo(JsonbWriter out, BinaryInput in);
    }

    /** A schema that cannot be used makes each of its records malformed. */
    private record Unusable(String reason) implements Body {
        @Override
        public void decode(BinaryInput in) {
            throw new Malformed(reason);
        }

        @Override
        public void addTo(JsonbWriter out, BinaryInput in) {
            decode(in);
        }
    }

    private final String subject;
    private final SchemaCursor schemas;
    private final Function<RegisteredSchema, Body> compiler;
    private final Map<Integer, Body> bodies = new HashMap<>();
    private final BinaryInput in = new BinaryInput();
    private final JsonbWriter json = new JsonbWriter();
    private int lastId;
    private @Nullable Body last;

    /**
     * Makes a decoder.
     *
     * @param subject "value" or "key"
     * @param compiler throws a {@link SqlException} if it cannot read a schema
     */
    public FramedDecoder(String subject, SchemaCursor schemas, Function<RegisteredSchema, Body> compiler) {
        this.subject = subject;
        this.schemas = schemas;
        this.compiler = compiler;
    }

    @Override
    public @Nullable String decode(byte[] value, int start, int length) {
        try {
            open(value, start, length).decode(in);
            return null;
        } catch (Malformed malformed) {
            return "the " + subject + " " + malformed.getMessage();
        }
    }

    @Override
    public void decodeWhole(byte[] value, int start, int length, Cell out) {
        open(value, start, length).addTo(json.reset(), in);
        json.finish(out.startBytes());
    }

    private Body open(byte[] value, int start, int length) {
        if (!Framing.isFramed(value, start, length)) {
            throw new Malformed(
                    length == 0
                            ? "is empty"
                            : "does not start with a zero byte and a schema's id, as a registry's serializers write it");
        }
        int id = Framing.schemaId(value, start);
        RegisteredSchema schema = schemas.find(id);
        if (schema == null) {
            throw new Malformed("names schema " + id + ", which the registry does not have");
        }
        if (last == null || lastId != id) {
            if (bodies.size() > MAX_REMEMBERED_SCHEMAS) {
                bodies.clear();
            }
            lastId = id;
            last = bodies.computeIfAbsent(id, ignored -> compile(schema));
        }
        in.pointAt(value, start + Framing.BYTES, length - Framing.BYTES);
        return last;
    }

    private Body compile(RegisteredSchema schema) {
        try {
            return compiler.apply(schema);
        } catch (SqlException e) {
            return new Unusable("cannot be read: " + e.getMessage());
        }
    }
}
