package io.frazil.planner.explain;

import static io.frazil.planner.explain.OperatorText.part;

import io.frazil.core.plan.Seek;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says which part of a key a scan reads. */
final class SeekText {
    private final ColumnNames names;

    SeekText(ColumnNames names) {
        this.names = names;
    }

    String of(Seek seek) {
        String prefix = seek.prefix().stream().map(this::choice).collect(Collectors.joining(", "));
        String range = bound(" from ", " after ", seek.lower()) + bound(" up to ", " before ", seek.upper());
        return part("; key starts with ", prefix)
                + part(prefix.isEmpty() ? "; key" : ", then", range)
                + switch (seek.direction()) {
                    case ANY -> "";
                    case FORWARD -> "; in key order";
                    case BACKWARD -> "; in reverse key order";
                };
    }

    private String choice(Seek.Choice choice) {
        if (choice instanceof Seek.OneOf list) {
            String values = String.join(", ", names.texts(list.values(), List.of()));
            return list.values().size() == 1 ? values : "one of (" + values + ")";
        }
        return choice instanceof Seek.ElementOf element
                ? "an element of " + names.text(element.array(), List.of())
                : "a joined value";
    }

    private String bound(String inclusive, String exclusive, Seek.@Nullable Bound bound) {
        if (bound == null) {
            return "";
        }
        Seek.Bound last = bound;
        while (last.amongTies() != null) {
            last = last.amongTies();
        }
        String values = String.join(", ", names.texts(bound.values(), List.of()));
        return (last.inclusive() ? inclusive : exclusive) + (bound.amongTies() == null ? values : "(" + values + ")");
    }
}
