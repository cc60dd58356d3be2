package io.frazil.functions.json;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.JsonbViews;
import io.frazil.functions.CallSite;
import io.frazil.functions.Effort;
import io.frazil.functions.Scalar;
import java.util.Arrays;

/** Whether a JSON value has another within it, or has certain keys. */
public final class JsonContainment {
    private static final int STEPS_TO_COMPARE = 16;

    private final Effort effort;
    private final JsonbViews outer = new JsonbViews();
    private final JsonbViews inner = new JsonbViews();
    private final Decimal leftNumber = new Decimal();
    private final Decimal rightNumber = new Decimal();
    private final ArrayReader keys = new ArrayReader(SqlType.TEXT);
    private final Cell key = new Cell();

    public JsonContainment(CallSite site) {
        effort = new Effort(site.facts());
    }

    @Scalar(
            value = {"@>(jsonb, jsonb) -> bool", "jsonb_contains(jsonb, jsonb) -> bool"},
            total = true,
            doc = "Whether the first has all the pairs and elements of the second, at the same places.")
    public boolean contains(Bytes json, Bytes part) {
        effort.start((long) json.length() + part.length());
        Jsonb whole = outer.at(0).reset(json);
        Jsonb wanted = inner.at(0).reset(part);
        return (whole.isArray() && wanted.isScalar()) ? anyElementCovers(whole, wanted, 1) : covers(whole, wanted, 1);
    }

    @Scalar(
            value = {"<@(jsonb, jsonb) -> bool", "jsonb_contained(jsonb, jsonb) -> bool"},
            total = true,
            doc = "Whether the second contains the first.")
    public boolean isContained(Bytes part, Bytes json) {
        return contains(json, part);
    }

    @Scalar(
            value = {"?(jsonb, text) -> bool", "jsonb_exists(jsonb, text) -> bool"},
            total = true,
            doc = "Whether the text is a key of an object or an element of an array.")
    public boolean exists(Bytes json, Bytes text) {
        Jsonb whole = outer.at(0).reset(json);
        if (!whole.isArray()) {
            return whole.indexOf(text) >= 0 || isString(whole, text);
        }
        for (int i = 0; i < whole.size(); i++) {
            if (isString(whole.value(i, outer.at(1)), text)) {
                return true;
            }
        }
        return false;
    }

    @Scalar(
            value = {"?|(jsonb, text[]) -> bool", "jsonb_exists_any(jsonb, text[]) -> bool"},
            total = true,
            doc = "Whether any of the texts is a key or an element.")
    public boolean existsAny(Bytes json, Bytes texts) {
        return anyIs(true, json, texts);
    }

    @Scalar(
            value = {"?&(jsonb, text[]) -> bool", "jsonb_exists_all(jsonb, text[]) -> bool"},
            total = true,
            doc = "Whether all of the texts are keys or elements.")
    public boolean existsAll(Bytes json, Bytes texts) {
        return !anyIs(false, json, texts);
    }

    static boolean isString(Jsonb value, Bytes text) {
        return value.kind() == Jsonb.Kind.STRING && hasCharacters(value, text.array(), 0, text.length());
    }

    private static boolean hasCharacters(Jsonb string, byte[] text, int offset, int length) {
        int start = string.stringOffset();
        return Arrays.equals(string.array(), start, start + string.stringLength(), text, offset, offset + length);
    }

    private boolean anyIs(boolean present, Bytes json, Bytes texts) {
        effort.start((long) json.length() + texts.length());
        for (keys.reset(texts); keys.hasNext(); ) {
            if (!keys.next(key).isNull() && exists(json, key.bytes()) == present) {
                return true;
            }
            Jsonb searched = outer.at(0).reset(json);
            effort.spend(searched.isArray() ? (long) STEPS_TO_COMPARE * searched.size() : 0);
        }
        return false;
    }

    private boolean covers(Jsonb whole, Jsonb wanted, int depth) {
        effort.spend(STEPS_TO_COMPARE);
        if (whole.kind() != wanted.kind()) {
            return false;
        }
        return switch (whole.kind()) {
            case NULL -> true;
            case BOOLEAN -> whole.booleanValue() == wanted.booleanValue();
            case NUMBER -> whole.number(leftNumber).compare(wanted.number(rightNumber)) == 0;
            case STRING -> hasCharacters(whole, wanted.array(), wanted.stringOffset(), wanted.stringLength());
            case ARRAY -> coversElements(whole, wanted, depth);
            case OBJECT -> coversPairs(whole, wanted, depth);
        };
    }

    private boolean coversElements(Jsonb array, Jsonb wanted, int depth) {
        for (int i = 0; i < wanted.size(); i++) {
            if (!anyElementCovers(array, wanted.value(i, inner.at(depth)), depth)) {
                return false;
            }
        }
        return true;
    }

    private boolean anyElementCovers(Jsonb array, Jsonb wanted, int depth) {
        for (int i = 0; i < array.size(); i++) {
            if (covers(array.value(i, outer.at(depth)), wanted, depth + 1)) {
                return true;
            }
        }
        return false;
    }

    private boolean coversPairs(Jsonb object, Jsonb wanted, int depth) {
        for (int i = 0; i < wanted.size(); i++) {
            Jsonb name = wanted.key(i, inner.at(depth));
            int pair = object.indexOf(name.array(), name.stringOffset(), name.stringLength());
            if (pair < 0 || !covers(object.value(pair, outer.at(depth)), wanted.value(i, name), depth + 1)) {
                return false;
            }
        }
        return true;
    }
}
