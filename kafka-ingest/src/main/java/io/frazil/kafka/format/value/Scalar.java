package io.frazil.kafka.format.value;

import io.frazil.core.form.JsonEncoder;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.JsonbWriter;
import io.frazil.kafka.format.value.Conversions.Family;
import java.time.ZoneOffset;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A type of a schema that has one SQL value, and how to read it as that or as a declared type. */
public final class Scalar {
    private final SqlType type;
    private final BinaryReader reader;
    /** The type that this one gives a meaning to, as a timestamp does to a count. */
    private final @Nullable Scalar plain;

    private final Cell value = new Cell();
    private @Nullable JsonEncoder json;

    private Scalar(SqlType type, BinaryReader reader, @Nullable Scalar plain) {
        this.type = type;
        this.reader = reader;
        this.plain = plain;
    }

    public static Scalar of(SqlType type, BinaryReader reader) {
        return new Scalar(type, reader, null);
    }

    /** The type of a column that is taken from the schema. */
    public SqlType type() {
        return type;
    }

    public BinaryReader reader() {
        return reader;
    }

    /** This type with a meaning. A column that is declared as this type still gets the plain value. */
    public Scalar meaning(SqlType meant, Conversion conversion) {
        return new Scalar(meant, reader.then(conversion), this);
    }

    /** These bytes as UTF-8. */
    public Scalar asText() {
        return meaning(SqlType.TEXT, Conversions.TO_TEXT);
    }

    /** This type where it is wrapped in something, which {@code unwrap} passes to give the input of the value. */
    public Scalar inside(UnaryOperator<BinaryInput> unwrap) {
        return new Scalar(
                type, (in, out) -> reader.read(unwrap.apply(in), out), plain == null ? null : plain.inside(unwrap));
    }

    /** Null if no value of this type converts to {@code target}. */
    public @Nullable BinaryReader readerOf(SqlType target, EpochUnit unit) {
        for (Scalar under = plain; under != null && Family.of(type) != Family.of(target); under = under.plain) {
            if (Family.of(under.type) == Family.of(target)) {
                return under.readerOf(target, unit);
            }
        }
        Conversion conversion = Conversions.between(type, target, unit);
        return conversion == null ? null : reader.then(conversion);
    }

    /** From {@code jsonb} to a declared type, or null if that is not a type of JSON. */
    public static @Nullable Conversion fromJson(SqlType target) {
        return Family.of(target) == Family.JSON ? Conversions.between(SqlType.JSONB, target, EpochUnit.GUESS) : null;
    }

    public void addTo(JsonbWriter out, BinaryInput in) {
        reader.read(in, value);
        json().add(value, out);
    }

    /** Adds a value as the key of a JSON object. */
    public void addAsKey(JsonbWriter out, BinaryInput in) {
        reader.read(in, value);
        json().addKey(value, out);
    }

    private JsonEncoder json() {
        if (json == null) {
            json = new JsonEncoder(type, ZoneOffset.UTC);
        }
        return json;
    }
}
