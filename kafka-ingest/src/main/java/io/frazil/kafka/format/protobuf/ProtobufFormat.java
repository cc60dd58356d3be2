package io.frazil.kafka.format.protobuf;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Malformed;
import io.frazil.kafka.format.ReaderSchema;
import io.frazil.kafka.format.RegisteredSchema;
import io.frazil.kafka.format.Registry;
import io.frazil.kafka.format.RegistryFormat;
import io.frazil.kafka.format.SchemaCursor;
import io.frazil.kafka.format.registry.RegistryClient;
import io.frazil.kafka.format.value.EpochUnit;
import io.frazil.kafka.format.value.FramedDecoder;
import io.frazil.kafka.format.value.Scalar;
import io.frazil.kafka.format.value.SuggestedTypes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ENCODE PROTOBUF}. */
public final class ProtobufFormat implements RegistryFormat {
    private static final String AS_JSONB = "messages_as_jsonb";

    private final RegistryClient registry;
    private final EpochUnit unit;
    private final @Nullable String messageName;
    private final List<String> asJsonb;
    private final ReaderSchema expected;

    private ProtobufFormat(Options options, ReaderSchema expected) {
        registry = RegistryClient.of(options, List.of(EpochUnit.OPTION, AS_JSONB));
        unit = EpochUnit.of(options);
        messageName = options.text(RegistryClient.MESSAGE).orElse(null);
        asJsonb = Arrays.stream(options.text(AS_JSONB).orElse("").split(",", -1))
                .map(String::strip)
                .toList();
        this.expected = expected;
    }

    public static ProtobufFormat of(Options options, ReaderSchema expected) {
        return new ProtobufFormat(options, expected);
    }

    @Override
    public Registry registry() {
        return registry;
    }

    @Override
    public List<Field> fieldsOf(RegisteredSchema schema, List<String> path) {
        if (!path.isEmpty()) {
            throw SqlException.unsupported("an envelope around Protobuf messages");
        }
        return fieldsOf(messageIn(schema), new SuggestedTypes());
    }

    @Override
    public List<String> check(List<Field> fields, RegisteredSchema schema, List<String> path) {
        Readers readers = new Readers(unit);
        Message message = messageIn(schema);
        FieldValues declared = new FieldValues(fields, field -> true);
        readers.ofRow(message, declared, List.of(), "");
        readers.mismatches().raiseFirst();
        return declared.namesWithout(field -> declared.findAmong(message.fieldNames(), field) >= 0);
    }

    @Override
    public Decoder newDecoder(FieldValues target, SchemaCursor schemas) {
        List<Message> own = expected.versions().stream().map(this::messageIn).toList();
        return new FramedDecoder(
                "value",
                schemas,
                schema -> new MessageBody(ProtoFile.parse(schema), message -> {
                    if (messageName != null && !message.isNamed(messageName)) {
                        throw new Malformed("is a message " + message.name + ", not " + messageName);
                    }
                    List<Message> same = own.stream()
                            .filter(version -> version.name.equals(message.name))
                            .toList();
                    return new Readers(unit).ofRow(message, target, same, "");
                }));
    }

    @Override
    public Decoder newKeyDecoder(FieldValues target, SchemaCursor schemas) {
        return new FramedDecoder(
                "key",
                schemas,
                schema -> new MessageBody(
                        ProtoFile.parse(schema), message -> new Readers(unit).ofRow(message, target, List.of(), "")));
    }

    private Message messageIn(RegisteredSchema schema) {
        List<Message> messages = ProtoFile.parse(schema).allMessages();
        return messages.stream()
                .filter(message -> message.name.equals(messageName))
                .findFirst()
                .or(() -> messages.stream()
                        .filter(message -> messageName == null || message.isNamed(messageName))
                        .findFirst())
                .orElseThrow(() -> new SqlException(
                                SqlState.UNDEFINED_OBJECT,
                                "schema " + schema.id() + " has no message"
                                        + (messageName == null ? "" : " " + messageName))
                        .withHint(messages.isEmpty() ? null : "Its first message is " + messages.get(0).name + "."));
    }

    private List<Field> fieldsOf(Message message, SuggestedTypes suggested) {
        return suggested.fieldsOf(
                message,
                () -> message.fields.stream()
                        .map(field -> new Field(field.name(), typeOf(field, suggested)))
                        .toList());
    }

    private SqlType typeOf(MessageField field, SuggestedTypes suggested) {
        if (field.isMap()) {
            return SqlType.JSONB;
        }
        Scalar scalar = field.scalar();
        Message message = field.message();
        SqlType type = SqlType.JSONB;
        if (scalar != null && (message == null || !asJsonb.contains(message.name))) {
            type = scalar.type();
        } else if (message != null && !message.isJson() && !asJsonb.contains(message.name)) {
            type = SuggestedTypes.structOf(fieldsOf(message, suggested));
        }
        return field.repeated() ? SuggestedTypes.arrayOf(type) : type;
    }
}
