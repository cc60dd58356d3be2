package io.frazil.functions.cast;

import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.CastContext;
import io.frazil.functions.CastStep;
import io.frazil.functions.ScalarCaller;
import java.util.ArrayList;
import java.util.List;

/** A cast for use inside a function. It serves one thread. */
public final class CellCast {
    private final List<ScalarCaller> steps = new ArrayList<>();
    private final List<Cell> results = new ArrayList<>();
    private final Cell[] argument = new Cell[1];

    public CellCast(CallSite site, SqlType from, SqlType to, CastContext context) {
        SqlType type = from;
        for (CastStep step : site.registry().requireCast(from, to, context)) {
            steps.add(new ScalarCaller(
                    site.registry().newScalar(step.function(), List.of(type), step.type(), site.zone(), site.facts())));
            results.add(new Cell());
            type = step.type();
        }
    }

    /** Casts a value, which may be null. The result is valid until the next call. */
    public Cell apply(Cell value) {
        argument[0] = value;
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).call(argument, results.get(i));
            argument[0] = results.get(i);
        }
        return argument[0];
    }
}
