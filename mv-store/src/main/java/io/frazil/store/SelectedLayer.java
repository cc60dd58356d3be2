package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.KeySelection;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Walks the spans of a selection one after the other, opening each only when it is reached. */
final class SelectedLayer implements Layer {
    private final KeySelection selection;
    private final Function<KeyRange, Layer> open;
    private int opened;
    private @Nullable Layer current;

    SelectedLayer(KeySelection selection, Function<KeyRange, Layer> open) {
        this.selection = selection;
        this.open = open;
    }

    @Override
    public boolean next() {
        while (current == null || !current.next()) {
            close();
            if (opened == selection.spans().size()) {
                return false;
            }
            KeySelection.Span span = selection.span(opened++);
            current = open.apply(new KeyRange(span.from(), span.to(), selection.descending()));
        }
        return true;
    }

    @Override
    public Bytes key() {
        return current().key();
    }

    @Override
    public Bytes value() {
        return current().value();
    }

    @Override
    public boolean isDeletion() {
        return current().isDeletion();
    }

    private Layer current() {
        return Objects.requireNonNull(current, "not at an entry");
    }

    @Override
    public void close() {
        if (current != null) {
            current.close();
            current = null;
        }
    }
}
