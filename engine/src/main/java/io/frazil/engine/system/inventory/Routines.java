package io.frazil.engine.system.inventory;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.frazil.core.type.TypeKind;
import io.frazil.functions.FunctionKind;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.SqlFunction;
import io.frazil.functions.Volatility;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The functions of a registry, numbered. Their OIDs hold for one version of Frazil. Immutable. */
public final class Routines {
    private static final long FIRST_OID = 6500;

    private static final LoadingCache<FunctionRegistry, Routines> LISTED =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(Routines::new));

    private final List<Routine> routines = new ArrayList<>();
    private final Map<String, List<Routine>> byName = new HashMap<>();

    private Routines(FunctionRegistry registry) {
        // Drivers tell arrays from other types by the names of these functions, which SQL cannot call.
        Types.all()
                .filter(type -> !type.isArray())
                .forEach(type -> addInputAndOutput(type.codePrefix(), (int) type.oid()));
        addInputAndOutput("array_", TypeKind.ARRAY.oid());
        List<SqlFunction> functions = registry.functions().stream()
                .filter(function -> !function.isInternal())
                .sorted(Comparator.comparing(SqlFunction::id))
                .toList();
        for (SqlFunction function : functions) {
            String description = registry.overloads(function.name()).stream()
                    .map(SqlFunction::doc)
                    .reduce(function.doc(), (own, other) -> own.isEmpty() ? other : own);
            add(new Routine(
                    nextOid(),
                    function.name(),
                    function.parameterOids(),
                    function.resultOid(),
                    function.kind(),
                    function.volatility(),
                    function.isStrict(),
                    function.isVariadic(),
                    description));
        }
    }

    static Routines of(FunctionRegistry registry) {
        return LISTED.getUnchecked(registry);
    }

    private void addInputAndOutput(String prefix, int type) {
        addConversion(prefix + "in", (int) Types.CSTRING, type);
        addConversion(prefix + "out", type, (int) Types.CSTRING);
        addConversion(prefix + "recv", (int) Types.INTERNAL, type);
        addConversion(prefix + "send", type, TypeKind.BYTEA.oid());
    }

    private void addConversion(String name, int from, int to) {
        add(new Routine(
                nextOid(), name, List.of(from), to, FunctionKind.SCALAR, Volatility.IMMUTABLE, true, false, "I/O"));
    }

    private long nextOid() {
        return FIRST_OID + routines.size();
    }

    private void add(Routine routine) {
        routines.add(routine);
        byName.computeIfAbsent(routine.name(), name -> new ArrayList<>()).add(routine);
    }

    public Stream<Routine> functions() {
        return routines.stream().filter(routine -> !routine.isOperator());
    }

    public Stream<Routine> operators() {
        return routines.stream().filter(Routine::isOperator);
    }

    public Optional<Routine> find(long oid) {
        long index = oid - FIRST_OID;
        return index >= 0 && index < routines.size() ? Optional.of(routines.get((int) index)) : Optional.empty();
    }

    public List<Routine> named(String name) {
        return byName.getOrDefault(name, List.of());
    }
}
