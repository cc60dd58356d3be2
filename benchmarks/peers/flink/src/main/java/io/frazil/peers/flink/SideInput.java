package io.frazil.peers.flink;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;

/**
 * The connector {@code side-input}: Nexmark's side table, held in a hash map, with each number below 10,000 and its
 * text. None of Flink's own connectors can be looked up in without a server.
 */
public final class SideInput implements DynamicTableSourceFactory, LookupTableSource {
    private static final String NAME = "side-input";
    private static final int ROWS = 10_000;

    @Override
    public String factoryIdentifier() {
        return NAME;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }

    @Override
    public DynamicTableSource createDynamicTableSource(DynamicTableSourceFactory.Context context) {
        return this;
    }

    @Override
    public DynamicTableSource copy() {
        return this;
    }

    @Override
    public String asSummaryString() {
        return NAME;
    }

    @Override
    public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
        return LookupFunctionProvider.of(new Lookup());
    }

    /** Finds a row by its number. */
    public static final class Lookup extends LookupFunction {
        private static final long serialVersionUID = 1;

        private final Map<Long, List<RowData>> rows = new HashMap<>();

        @Override
        public void open(FunctionContext context) {
            for (long id = 0; id < ROWS; id++) {
                rows.put(id, List.of(GenericRowData.of(id, StringData.fromString(Long.toString(id)))));
            }
        }

        @Override
        public Collection<RowData> lookup(RowData key) {
            return rows.getOrDefault(key.getLong(0), List.of());
        }
    }
}
