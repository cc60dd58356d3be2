package io.frazil.core.value;

import java.util.ArrayList;
import java.util.List;

/** One reusable {@link Jsonb} view for each level of a walk, so that recursion over a value allocates nothing. */
public final class JsonbViews {
    private final List<Jsonb> views = new ArrayList<>();

    public Jsonb at(int depth) {
        while (views.size() <= depth) {
            views.add(new Jsonb());
        }
        return views.get(depth);
    }
}
