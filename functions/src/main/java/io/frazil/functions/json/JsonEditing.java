package io.frazil.functions.json;

import static io.frazil.functions.json.JsonAccess.invalid;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.JsonbViews;
import io.frazil.core.value.JsonbWriter;
import io.frazil.core.value.Utf8;
import io.frazil.functions.Scalar;
import java.util.HashSet;
import java.util.Set;

/** Joining JSON values, and leaving parts out of them. */
public final class JsonEditing {
    // While either a value or the keys to leave out are this small, comparing every pair is quickest.
    private static final int FEW_CHILDREN = 32;
    private static final int FEW_BYTES = 256;

    private final Jsonb first = new Jsonb();
    private final Jsonb second = new Jsonb();
    private final JsonbViews views = new JsonbViews();
    private final JsonbWriter writer = new JsonbWriter();
    private final ArrayReader keys = new ArrayReader(SqlType.TEXT);
    private final ArrayWriter keyWriter = new ArrayWriter(SqlType.TEXT);
    private final Bytes oneKey = new Bytes();
    private final Cell key = new Cell();

    @Scalar(
            value = {"||(jsonb, jsonb) -> jsonb", "jsonb_concat(jsonb, jsonb) -> jsonb"},
            doc = "Merges two objects, the second winning, or else joins the values as arrays.")
    public void concatenate(Bytes left, Bytes right, Bytes out) {
        first.reset(left);
        second.reset(right);
        boolean objects = first.isObject() && second.isObject();
        writer.reset().start(objects);
        addContents(first, objects);
        addContents(second, objects);
        writer.end().finish(out);
    }

    @Scalar(
            value = "-(jsonb, text) -> jsonb",
            doc = "Leaves out keys, equal strings of an array, or the element at an index.")
    public void removeKey(Bytes json, Bytes unwanted, Bytes out) {
        keyWriter.addBytes(unwanted.array(), 0, unwanted.length(), oneKey.clear());
        removeKeys(json, oneKey, out);
    }

    @Scalar("-(jsonb, text[]) -> jsonb")
    public void removeKeys(Bytes json, Bytes unwanted, Bytes out) {
        startCopy(json);
        Set<String> many = first.size() > FEW_CHILDREN && unwanted.length() > FEW_BYTES ? setOf(unwanted) : null;
        for (int i = 0; i < first.size(); i++) {
            Jsonb name = first.isObject() ? first.key(i, second) : first.value(i, second);
            if (!(many == null ? isAmong(name, unwanted) : isAmong(name, many))) {
                writer.addChild(first, i);
            }
        }
        writer.end().finish(out);
    }

    @Scalar("-(jsonb, int4) -> jsonb")
    public void removeElement(Bytes json, long index, Bytes out) {
        startCopy(json);
        if (first.isObject()) {
            throw invalid("cannot delete from object using integer index");
        }
        for (int i = 0; i < first.size(); i++) {
            if (i != (index < 0 ? first.size() + index : index)) {
                writer.addChild(first, i);
            }
        }
        writer.end().finish(out);
    }

    @Scalar(
            value = "jsonb_strip_nulls(jsonb) -> jsonb",
            total = true,
            doc = "Leaves out the pairs whose value is null, at any depth.")
    public void stripNulls(Bytes json, Bytes out) {
        writer.reset();
        addWithoutNulls(first.reset(json), 0);
        writer.finish(out);
    }

    private void startCopy(Bytes json) {
        if (first.reset(json).isScalar()) {
            throw invalid("cannot delete from scalar");
        }
        writer.reset().start(first.isObject());
    }

    private void addContents(Jsonb value, boolean asPairs) {
        if (!asPairs && !value.isArray()) {
            writer.add(value);
            return;
        }
        for (int i = 0; i < value.size(); i++) {
            writer.addChild(value, i);
        }
    }

    private boolean isAmong(Jsonb value, Bytes texts) {
        for (keys.reset(texts); keys.hasNext(); ) {
            if (!keys.next(key).isNull() && JsonContainment.isString(value, key.bytes())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isAmong(Jsonb value, Set<String> texts) {
        return value.kind() == Jsonb.Kind.STRING
                && texts.contains(Utf8.decode(value.array(), value.stringOffset(), value.stringLength()));
    }

    private Set<String> setOf(Bytes texts) {
        Set<String> set = new HashSet<>();
        for (keys.reset(texts); keys.hasNext(); ) {
            if (!keys.next(key).isNull()) {
                set.add(key.bytes().toString());
            }
        }
        return set;
    }

    private void addWithoutNulls(Jsonb value, int depth) {
        if (value.isScalar()) {
            writer.add(value);
            return;
        }
        Jsonb child = views.at(depth);
        writer.start(value.isObject());
        for (int i = 0; i < value.size(); i++) {
            if (value.isArray()) {
                addWithoutNulls(value.value(i, child), depth + 1);
            } else if (value.value(i, child).kind() != Jsonb.Kind.NULL) {
                writer.add(value.key(i, second));
                addWithoutNulls(child, depth + 1);
            }
        }
        writer.end();
    }
}
