package io.frazil.functions.jsonpath;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.JsonbWriter;

/** The items that a path computes, as opposed to those that it finds. No view of an item is ever moved. */
final class Items {
    static final Jsonb NULL = finish(new JsonbWriter().addNull());
    static final Jsonb TRUE = finish(new JsonbWriter().addBoolean(true));
    static final Jsonb FALSE = finish(new JsonbWriter().addBoolean(false));

    private Items() {}

    static Jsonb of(Decimal number) {
        return finish(new JsonbWriter().addNumber(number));
    }

    static Jsonb of(long number) {
        return finish(new JsonbWriter().addNumber(number));
    }

    static Jsonb of(String text) {
        return finish(new JsonbWriter().addString(Bytes.ofUtf8(text)));
    }

    private static Jsonb finish(JsonbWriter writer) {
        Bytes stored = new Bytes();
        writer.finish(stored);
        return new Jsonb().reset(stored);
    }
}
