package io.frazil.engine.catalog;

import com.fasterxml.jackson.annotation.JacksonInject;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.InjectableValues;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.option.Secret;
import io.frazil.core.option.Vault;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Watermark;
import io.frazil.core.plan.WindowCall;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * The JSON in which the catalog and the rest of a checkpoint are stored: each record as its components, with its simple
 * name where a sealed interface leaves a choice. Thread-safe.
 */
public final class StoredJson {
    private static final List<Class<?>> SEALED =
            List.of(Body.class, PlanNode.class, Expression.class, WindowCall.Edge.class, Watermark.class);

    /** Shared, because finding out how to read and write the records costs far more than doing so. */
    private static final ObjectMapper MAPPER = newMapper();

    private final ObjectReader reader;
    private final Vault vault;

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "@")
    private interface NamedBySimpleName {}

    private interface StoredDatum {
        @JsonCreator
        static Datum fromRowForm(@JsonProperty("type") SqlType type, @JsonProperty("rowForm") byte[] rowForm) {
            return Datum.fromRowForm(type, rowForm);
        }
    }

    private abstract static class StoredOptions {
        @JsonCreator
        StoredOptions(
                @JsonProperty("values") Map<String, String> unusedValues,
                @JsonProperty("secrets") Map<String, Secret> unusedSecrets) {}
    }

    private interface StoredSecret {
        @JsonCreator
        static Secret stored(
                @JsonProperty("inline") String inline, @JsonProperty("id") long id, @JacksonInject Vault vault) {
            return Secret.stored(inline, id, vault);
        }
    }

    public StoredJson() {
        this(new Vault());
    }

    public StoredJson(Vault vault) {
        this.vault = vault;
        reader = MAPPER.reader(new InjectableValues.Std().addValue(Vault.class, vault));
    }

    private static ObjectMapper newMapper() {
        // Whatever was written must be readable, or the data folder would not open.
        StreamReadConstraints anyLength = StreamReadConstraints.builder()
                .maxStringLength(Integer.MAX_VALUE)
                .build();
        JsonMapper.Builder builder = JsonMapper.builder(
                        JsonFactory.builder().streamReadConstraints(anyLength).build())
                .visibility(PropertyAccessor.FIELD, Visibility.ANY)
                .visibility(PropertyAccessor.GETTER, Visibility.NONE)
                .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
                .addModule(new JavaTimeModule())
                .addMixIn(Options.class, StoredOptions.class)
                .addMixIn(Secret.class, StoredSecret.class)
                .addMixIn(Datum.class, StoredDatum.class);
        for (Class<?> sealed : SEALED) {
            builder.addMixIn(sealed, NamedBySimpleName.class);
            register(builder, sealed);
        }
        return builder.build();
    }

    private static void register(JsonMapper.Builder builder, Class<?> type) {
        if (!type.isSealed()) {
            builder.registerSubtypes(type);
            return;
        }
        for (Class<?> permitted : type.getPermittedSubclasses()) {
            register(builder, permitted);
        }
    }

    /** Where the named secrets of all that it reads get their values. */
    public Vault vault() {
        return vault;
    }

    public byte[] write(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (IOException e) {
            throw new SqlException(SqlState.STATEMENT_TOO_COMPLEX, "the definition is too complex to be stored", e);
        }
    }

    public <T> T read(byte[] json, int offset, int length, Class<T> type) {
        try {
            return reader.forType(type).readValue(json, offset, length);
        } catch (IOException e) {
            throw new SqlException(SqlState.DATA_CORRUPTED, "the stored catalog cannot be read: " + e.getMessage(), e);
        }
    }

    /** The entry as recovery will see it. Running this copy from the start means that a restart changes nothing. */
    public CatalogEntry asStored(CatalogEntry entry) {
        // Nested as deeply as it ever will be, so that it meets the parser's limits now if it is going to.
        byte[] json = write(List.of(List.of(List.of(entry))));
        return read(json, 0, json.length, CatalogEntry[][][].class)[0][0][0];
    }
}
