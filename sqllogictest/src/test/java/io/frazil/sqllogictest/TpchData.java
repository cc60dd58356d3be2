package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.PartSupplierGenerator;
import io.trino.tpch.RegionGenerator;
import io.trino.tpch.SupplierGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.util.List;

/** TPC-H's tables and queries as SQL, from Trino's generator. Rows are inserted and deleted in slices. */
final class TpchData {
    static final int QUERIES = 22;
    static final int SLICES = 7;

    /** Below this, no part matches query 17. */
    private static final double SCALE = 0.02;

    private TpchData() {}

    /** A table whose rows are sliced by the remainder of the column at index {@code slicedBy}. */
    record Table(TpchTable<?> definition, String key, int slicedBy, Iterable<? extends TpchEntity> rows) {
        String create() {
            String columns = definition.getColumns().stream()
                    .map(column -> column.getColumnName() + " " + type(column))
                    .collect(joining(", "));
            return "CREATE TABLE %s (%s, PRIMARY KEY (%s))".formatted(definition.getTableName(), columns, key);
        }

        List<String> insert(int slice) {
            List<String> values = Streams.stream(rows)
                    .map(row -> Splitter.on('|').omitEmptyStrings().splitToList(row.toLine()))
                    .filter(fields -> Long.parseLong(fields.get(slicedBy)) % SLICES == slice)
                    .map(fields -> fields.stream().collect(joining("','", "('", "')")))
                    .toList();
            return Lists.partition(values, 2000).stream()
                    .map(some -> "INSERT INTO " + definition.getTableName() + " VALUES " + String.join(",", some))
                    .toList();
        }

        String delete(int slice) {
            String column = definition.getColumns().get(slicedBy).getColumnName();
            return "DELETE FROM %s WHERE %s %% %d = %d".formatted(definition.getTableName(), column, SLICES, slice);
        }

        private static String type(TpchColumn<?> column) {
            return switch (column.getType().getBase()) {
                case IDENTIFIER -> "bigint";
                case INTEGER -> "integer";
                case DATE -> "date";
                case DOUBLE -> "numeric(15,2)";
                case VARCHAR -> "varchar(" + column.getType().getPrecision().orElseThrow() + ")";
            };
        }
    }

    static List<Table> tables() {
        Distributions words = Distributions.getDefaultDistributions();
        // The standard pool of comments has 300 MB, and takes longer to make than the rest of the test.
        TextPool text = new TextPool(1 << 20, words);
        return List.of(
                new Table(TpchTable.REGION, "r_regionkey", 0, new RegionGenerator(words, text)),
                new Table(TpchTable.NATION, "n_nationkey", 0, new NationGenerator(words, text)),
                new Table(TpchTable.SUPPLIER, "s_suppkey", 0, new SupplierGenerator(SCALE, 1, 1, words, text)),
                new Table(TpchTable.CUSTOMER, "c_custkey", 0, new CustomerGenerator(SCALE, 1, 1, words, text)),
                new Table(TpchTable.PART, "p_partkey", 0, new PartGenerator(SCALE, 1, 1, words, text)),
                new Table(
                        TpchTable.PART_SUPPLIER,
                        "ps_partkey, ps_suppkey",
                        2,
                        new PartSupplierGenerator(SCALE, 1, 1, text)),
                new Table(TpchTable.ORDERS, "o_orderkey", 0, new OrderGenerator(SCALE, 1, 1, words, text)),
                new Table(
                        TpchTable.LINE_ITEM,
                        "l_orderkey, l_linenumber",
                        2,
                        new LineItemGenerator(SCALE, 1, 1, words, text)));
    }

    /** The statements of a query, of which the last is the SELECT. Only query 15 has one before it. */
    static List<String> query(int number) throws IOException {
        String text = Resources.toString(Resources.getResource("io/trino/tpch/queries/q" + number + ".sql"), UTF_8);
        return Splitter.on(';').trimResults().omitEmptyStrings().splitToList(text.replaceAll("--.*", ""));
    }
}
