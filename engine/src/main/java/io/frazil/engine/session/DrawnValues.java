package io.frazil.engine.session;

import io.frazil.engine.epoch.Counters;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values that one session has last taken from sequences. */
public final class DrawnValues {
    private final Map<Counters.Key, Long> bySequence = new HashMap<>();
    private Counters.@Nullable Key last;

    public void note(Counters.Key sequence, long value) {
        bySequence.put(sequence, value);
        last = sequence;
    }

    public Optional<Long> of(Counters.Key sequence) {
        return Optional.ofNullable(bySequence.get(sequence));
    }

    public Optional<Long> last() {
        return Optional.ofNullable(last).flatMap(this::of);
    }

    public void clear() {
        bySequence.clear();
    }
}
