package io.frazil.kafka.format.protobuf;

import static java.util.Objects.requireNonNull;

import com.squareup.wire.Syntax;
import com.squareup.wire.schema.Field.Label;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.EnumConstantElement;
import com.squareup.wire.schema.internal.parser.EnumElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.OneOfElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import com.squareup.wire.schema.internal.parser.TypeElement;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.format.RegisteredSchema;
import io.frazil.kafka.format.value.Scalar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The messages of a schema, linked with those that it imports. */
final class ProtoFile {
    private static final ProtoFileElement[] WELL_KNOWN =
            WellKnown.FILES.stream().map(text -> parse("well-known", text)).toArray(ProtoFileElement[]::new);
    private static final Pattern MAP = Pattern.compile("map<(.+), *(.+)>");

    /** Zero, false or empty, whatever the type. */
    private static final Bytes ZERO = new Bytes().appendLong(0);

    private final Map<String, Message> messagesByName = new HashMap<>();
    private final Map<String, EnumElement> enums = new HashMap<>();
    private final Map<Message, Runnable> links = new HashMap<>();
    private final Deque<Message> used = new ArrayDeque<>();
    private final List<Message> messages;

    /** How a field stands in its message. */
    private record Place(
            boolean repeated,
            int oneof,
            boolean zeroIfAbsent,
            boolean inEntry,
            @Nullable String defaultValue) {
        static final Place OF_ENTRY = new Place(false, -1, true, true, null);
    }

    /** The parts of a {@link MessageField} that its type decides. */
    private record FieldType(
            String name,
            int wireType,
            @Nullable Scalar scalar,
            @Nullable Message message,
            @Nullable Bytes absent) {}

    /** The well-known types come last, and so replace any that the registry holds. Unused imports are not linked. */
    private ProtoFile(RegisteredSchema schema) {
        schema.imports().forEach(imported -> declare(parse(imported.name(), imported.text()), false));
        messages = declare(parse("schema", schema.text()), false);
        for (ProtoFileElement file : WELL_KNOWN) {
            declare(file, true);
        }
        used.addAll(allMessages());
        while (!used.isEmpty()) {
            Runnable link = links.remove(used.remove());
            if (link != null) {
                link.run();
            }
        }
    }

    static ProtoFile parse(RegisteredSchema schema) {
        schema.checkType("PROTOBUF");
        try {
            return new ProtoFile(schema);
        } catch (RuntimeException | StackOverflowError e) {
            // The library follows nested declarations by recursion, however deep they are.
            throw schema.invalid(e);
        }
    }

    /** Those at the top of the schema itself, in order. */
    List<Message> messages() {
        return messages;
    }

    /** Those of the schema itself, outermost first. */
    List<Message> allMessages() {
        List<Message> all = new ArrayList<>(messages);
        for (int index = 0; index < all.size(); index++) {
            all.addAll(all.get(index).nested);
        }
        return all;
    }

    private static ProtoFileElement parse(String name, String text) {
        return ProtoParser.Companion.parse(Location.get(name), text);
    }

    private List<Message> declare(ProtoFileElement file, boolean wellKnown) {
        String scope = Objects.requireNonNullElse(file.getPackageName(), "");
        return declare(file.getTypes(), scope, file.getSyntax() == Syntax.PROTO_3, wellKnown);
    }

    private List<Message> declare(List<TypeElement> types, String scope, boolean proto3, boolean wellKnown) {
        List<Message> declared = new ArrayList<>();
        for (TypeElement type : types) {
            String name = scope.isEmpty() ? type.getName() : scope + "." + type.getName();
            if (type instanceof MessageElement element) {
                Message message = new Message(name, wellKnown);
                message.nested.addAll(declare(element.getNestedTypes(), name, proto3, wellKnown));
                messagesByName.put(name, message);
                links.put(message, () -> link(message, element, proto3));
                declared.add(message);
            } else if (type instanceof EnumElement element) {
                enums.put(name, element);
            }
        }
        return declared;
    }

    /** Fields are in the order in which they are written, those of a oneof too. */
    private void link(Message message, MessageElement element, boolean proto3) {
        List<FieldElement> fields = new ArrayList<>(element.getFields());
        element.getOneOfs().forEach(oneof -> fields.addAll(oneof.getFields()));
        fields.sort(Comparator.comparingInt(
                        (FieldElement field) -> field.getLocation().getLine())
                .thenComparingInt(field -> field.getLocation().getColumn()));
        Map<FieldElement, Integer> oneofs = new HashMap<>();
        for (OneOfElement oneof : element.getOneOfs()) {
            oneof.getFields()
                    .forEach(field ->
                            oneofs.put(field, fields.indexOf(oneof.getFields().get(0))));
        }
        for (FieldElement field : fields) {
            int oneof = oneofs.getOrDefault(field, -1);
            Place place = new Place(
                    field.getLabel() == Label.REPEATED,
                    oneof,
                    proto3 && oneof < 0 && field.getLabel() == null,
                    false,
                    oneof < 0 ? field.getDefaultValue() : null);
            addField(message, message.name, field.getName(), field.getTag(), field.getType(), place);
        }
    }

    private void addField(Message parent, String scope, String name, int number, String typeName, Place place) {
        Matcher map = MAP.matcher(typeName);
        boolean isMap = map.matches();
        FieldType type = isMap ? ofMap(map, scope) : typeNamed(typeName, scope, place);
        parent.add(new MessageField(
                parent.fields.size(),
                name,
                Bytes.ofUtf8(name),
                number,
                type.name,
                type.wireType,
                type.scalar,
                type.message,
                place.repeated || isMap,
                isMap,
                place.oneof,
                type.absent));
    }

    /** A map is a repeated message of a key and a value. */
    private FieldType ofMap(Matcher map, String scope) {
        if (Primitive.named(map.group(1)).isEmpty()) {
            throw new IllegalArgumentException(map.group(1) + " cannot be the key of a map");
        }
        Message entry = new Message(map.group(), false);
        addField(entry, scope, "key", 1, map.group(1), Place.OF_ENTRY);
        addField(entry, scope, "value", 2, map.group(2), Place.OF_ENTRY);
        return new FieldType(entry.name, Wire.BYTES, null, entry, null);
    }

    private FieldType typeNamed(String written, String scope, Place place) {
        Primitive primitive = Primitive.named(written).orElse(null);
        if (primitive != null) {
            Bytes absent = place.defaultValue != null ? primitive.encode(place.defaultValue) : zeroOrNone(place);
            return new FieldType(written, primitive.wireType(), primitive.newScalar(), null, absent);
        }
        String name = resolve(written, scope);
        Message message = messagesByName.get(name);
        if (message != null) {
            used.add(message);
            return new FieldType(name, Wire.BYTES, WellKnown.scalarOf(message), message, place.inEntry ? ZERO : null);
        }
        List<EnumConstantElement> constants = requireNonNull(enums.get(name)).getConstants();
        Bytes absent = constants.stream()
                .filter(constant -> constant.getName().equals(place.defaultValue))
                .map(constant -> new Bytes().appendVarint(constant.getTag()))
                .findFirst()
                .orElse(zeroOrNone(place));
        return new FieldType(name, Wire.VARINT, ofEnum(constants), null, absent);
    }

    private static @Nullable Bytes zeroOrNone(Place place) {
        return place.zeroIfAbsent ? ZERO : null;
    }

    /** Looks for a name in a scope, and then in each around it. */
    private String resolve(String type, String scope) {
        String prefix = type.startsWith(".") ? "" : scope + ".";
        String name = type.startsWith(".") ? type.substring(1) : type;
        while (!messagesByName.containsKey(prefix + name) && !enums.containsKey(prefix + name)) {
            if (prefix.isEmpty()) {
                throw new IllegalArgumentException("type " + type + " is not defined in it or in its references");
            }
            prefix = prefix.substring(0, prefix.lastIndexOf('.', prefix.length() - 2) + 1);
        }
        return prefix + name;
    }

    /** A number is its first name, or its digits if it has none. */
    private static Scalar ofEnum(List<EnumConstantElement> constants) {
        TreeMap<Integer, Bytes> byNumber = new TreeMap<>();
        constants.forEach(constant -> byNumber.putIfAbsent(constant.getTag(), Bytes.ofUtf8(constant.getName())));
        int[] numbers = byNumber.keySet().stream().mapToInt(Integer::intValue).toArray();
        Bytes[] names = byNumber.values().toArray(Bytes[]::new);
        return Primitive.INT32.newScalar().meaning(SqlType.TEXT, value -> {
            int number = (int) value.getLong();
            int index = Arrays.binarySearch(numbers, number);
            value.startBytes().append(index < 0 ? Bytes.ofUtf8(Integer.toString(number)) : names[index]);
        });
    }
}
