package io.frazil.kafka.format.json;

import io.frazil.core.option.Options;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.SchemaCursor;
import io.frazil.kafka.format.value.EpochUnit;
import io.frazil.kafka.format.value.TimeParser;
import java.util.List;

/** {@code ENCODE JSON}: each value is one JSON object. */
public final class JsonFormat implements Format {
    static final String BYTEA_MODE = "bytea.handling.mode";
    static final List<String> OPTIONS = List.of(EpochUnit.OPTION, BYTEA_MODE);

    private final EpochUnit epochUnit;
    private final boolean base64;

    private JsonFormat(EpochUnit epochUnit, boolean base64) {
        this.epochUnit = epochUnit;
        this.base64 = base64;
    }

    public static JsonFormat of(Options options) {
        options.check(OPTIONS, List.of("schema.location"));
        return new JsonFormat(
                EpochUnit.of(options),
                options.choice(BYTEA_MODE, List.of("standard", "base64"))
                        .orElse("")
                        .equals("base64"));
    }

    @Override
    public Decoder newDecoder(FieldValues target, SchemaCursor schemas) {
        return JsonDecoder.ofValues(target, this::readerOf);
    }

    @Override
    public RunDecoder newRunDecoder(FieldValues wanted) {
        return new JsonRuns(wanted, this::readerOf);
    }

    @Override
    public Decoder newKeyDecoder(FieldValues target, SchemaCursor schemas) {
        return JsonDecoder.ofKeys(target, this::readerOf);
    }

    ValueReader readerOf(SqlType type) {
        return switch (type.kind()) {
            case INT2, INT4, INT8 -> new IntegerReader(type);
            case TEXT -> new TextReader();
            case UUID, TIME, INTERVAL -> ValueReader.ofString(type);
            case BYTEA -> base64 ? ValueReader.ofBase64() : ValueReader.ofString(type);
            case DATE, TIMESTAMP, TIMESTAMPTZ -> ValueReader.ofTime(new TimeParser(type, epochUnit));
            case JSONB -> ValueReader.ofJsonb();
            case JSON -> ValueReader.ofJson();
            case ARRAY -> ValueReader.ofArray(type.element(), readerOf(type.element()));
            case STRUCT -> new StructReader(type, this::readerOf);
            default -> ValueReader.ofAnyScalar(type);
        };
    }
}
