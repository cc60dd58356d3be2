package io.frazil.engine.function;

import static io.frazil.functions.Volatility.STABLE;

import io.frazil.core.value.Cell;
import io.frazil.engine.system.inventory.ListedRelation;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;

/** The sizes of relations. */
public final class RelationSizes extends QueryFunction {
    public RelationSizes(CallSite site) {
        super(site);
    }

    @Scalar(
            value = {
                "pg_relation_size(regclass) -> int8",
                "pg_relation_size(regclass, text) -> int8",
                "pg_table_size(regclass) -> int8"
            },
            total = true,
            volatility = STABLE,
            doc = "An estimate of the bytes of a relation's rows.")
    public void ofRows(Cell relation, Cell[] fork, Cell out) {
        boolean main = fork.length == 0 || fork[0].bytes().toString().equals("main");
        giveNumber(relation(relation, 0).map(found -> main ? bytes(found) : 0), out);
    }

    @Scalar(
            value = "pg_indexes_size(regclass) -> int8",
            total = true,
            volatility = STABLE,
            doc = "An estimate of the bytes of a relation's indexes.")
    public void ofIndexes(Cell relation, Cell out) {
        giveNumber(relation(relation, 0).map(this::indexBytes), out);
    }

    @Scalar(
            value = "pg_total_relation_size(regclass) -> int8",
            total = true,
            volatility = STABLE,
            doc = "An estimate of the bytes of a relation's rows and indexes.")
    public void ofBoth(Cell relation, Cell out) {
        giveNumber(relation(relation, 0).map(found -> bytes(found) + indexBytes(found)), out);
    }

    @Scalar(
            value = {
                "pg_database_size(name) -> int8",
                "pg_database_size(oid) -> int8",
                "pg_tablespace_size(name) -> int8",
                "pg_tablespace_size(oid) -> int8"
            },
            total = true,
            volatility = STABLE,
            doc = "An estimate of the bytes of all relations.")
    public long ofAll(Cell database) {
        return inventory().relations().all().mapToLong(this::bytes).sum();
    }

    @Scalar(
            value = "pg_stat_get_live_tuples(oid) -> int8",
            total = true,
            volatility = STABLE,
            doc = "The number of a relation's rows.")
    public long rows(Cell relation) {
        return Math.max(0, relation(relation, 0).map(inventory().sizes()::rows).orElse(0L));
    }

    @Scalar(value = "pg_stat_get_numscans(oid) -> int8", total = true, doc = "Null, because scans are not counted.")
    public static void scans(long relation, Cell out) {
        out.setNull();
    }

    private long bytes(ListedRelation relation) {
        return inventory().sizes().bytes(relation);
    }

    private long indexBytes(ListedRelation table) {
        return inventory()
                .relations()
                .indexes()
                .filter(index -> index.table().oid() == table.oid())
                .mapToLong(index -> bytes(index.relation()))
                .sum();
    }
}
