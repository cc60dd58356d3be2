package io.frazil.functions;

import io.frazil.core.bytes.Bytes;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a text argument meant the last time. A unit, zone or template is nearly always a constant, so this parses it once.
 *
 * @param <T> the meaning
 */
public final class LastParsed<T> {
    private final Function<String, T> parser;
    private final Bytes text = new Bytes();
    private @Nullable T meaning;

    public LastParsed(Function<String, T> parser) {
        this.parser = parser;
    }

    public T get(Bytes argument) {
        if (meaning == null || !text.contentEquals(argument)) {
            meaning = parser.apply(argument.toString());
            text.set(argument);
        }
        return meaning;
    }
}
