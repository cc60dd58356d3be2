package io.frazil.engine.system.postgres;

import static io.frazil.engine.system.postgres.Declaration.catalog;
import static io.frazil.engine.system.postgres.Declaration.information;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.core.value.NamedOid;
import io.frazil.engine.system.inventory.ListedSequence;
import io.frazil.engine.system.inventory.Types;
import java.util.List;

/** The system relations that describe sequences. */
final class SequenceCatalogs {
    private SequenceCatalogs() {}

    static List<Declaration<?>> all() {
        return List.of(byOid(), byName(), standard());
    }

    private static Declaration<ListedSequence> byOid() {
        return catalog(2224, "pg_sequence", inventory -> inventory.relations().sequences())
                .column("seqrelid oid", sequence -> sequence.relation().oid())
                .column("seqtypid oid", sequence -> sequence.type().oid())
                .column("seqstart int8", sequence -> sequence.definition().start())
                .column("seqincrement int8", sequence -> sequence.definition().increment())
                .column("seqmax int8", ListedSequence::greatest)
                .fixed("seqmin int8, seqcache int8", 1)
                .fixed("seqcycle bool", false);
    }

    private static Declaration<ListedSequence> byName() {
        return catalog(
                        12_048,
                        "pg_sequences",
                        inventory -> inventory.relations().sequences())
                .column("schemaname", sequence -> sequence.relation().schema().name())
                .column("sequencename", sequence -> sequence.relation().name())
                .lookup(
                        "sequenceowner",
                        (inventory, sequence) -> inventory.roles().nameOf(inventory.ownerOf(sequence.relation())))
                .column("data_type regtype", sequence -> typeOf(sequence))
                .column("start_value int8", sequence -> sequence.definition().start())
                .fixed("min_value int8", 1)
                .column("max_value int8", ListedSequence::greatest)
                .column("increment_by int8", sequence -> sequence.definition().increment())
                .fixed("cycle bool", false)
                .fixed("cache_size int8", 1)
                .nulls("last_value int8");
    }

    private static Declaration<ListedSequence> standard() {
        return information(
                        13_105,
                        "sequences",
                        inventory -> inventory.relations().sequences().filter(sequence -> !sequence.isOfIdentity()))
                .database("sequence_catalog")
                .column(
                        "sequence_schema",
                        sequence -> sequence.relation().schema().name())
                .column("sequence_name", sequence -> sequence.relation().name())
                .column(
                        "data_type varchar",
                        sequence -> TypeMeasures.dataType(sequence.type().oid()))
                .column("numeric_precision int4", sequence -> TypeMeasures.precision(sequence.type()))
                .column("numeric_precision_radix int4", sequence -> TypeMeasures.radix(sequence.type()))
                .column("numeric_scale int4", sequence -> TypeMeasures.scale(sequence.type()))
                .column(
                        "start_value varchar",
                        sequence -> Long.toString(sequence.definition().start()))
                .fixed("minimum_value varchar", "1")
                .column("maximum_value varchar", sequence -> Long.toString(sequence.greatest()))
                .column(
                        "increment varchar",
                        sequence -> Long.toString(sequence.definition().increment()))
                .fixed("cycle_option varchar", "NO");
    }

    private static Datum typeOf(ListedSequence sequence) {
        long oid = sequence.type().oid();
        return Datum.ofBytes(SqlType.of(TypeKind.REGTYPE), NamedOid.write(oid, Types.format(oid), new Bytes()));
    }
}
