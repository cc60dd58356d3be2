package io.frazil.engine.function;

import static io.frazil.functions.Volatility.STABLE;
import static io.frazil.functions.Volatility.VOLATILE;
import static java.util.Objects.requireNonNull;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.engine.access.Securable;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.epoch.Commit;
import io.frazil.engine.epoch.Counters;
import io.frazil.engine.session.SessionState;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.text.Quoting;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.catalog.Sequence;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions of the sequences, whether of serial and identity columns or made by CREATE SEQUENCE. */
public final class Sequences extends QueryFunction {
    private record Owned(Counters.Key key, Sequence sequence, SqlType type) {
        static Owned by(CatalogEntry table, int column) {
            ColumnDefinition definition = table.layout().columns().get(column);
            Sequence sequence = requireNonNull(definition.sequence());
            return new Owned(new Counters.Key(table.id(), column, sequence.restart()), sequence, definition.type());
        }

        long greatest() {
            return Sequence.greatest(type);
        }

        /** What follows a value. Past the greatest bigint that wraps below zero, which no sequence gives. */
        long after(long value) {
            if (value < 0 || value > greatest()) {
                throw new SqlException(
                        SqlState.SEQUENCE_GENERATOR_LIMIT_EXCEEDED,
                        "nextval: reached maximum value of sequence \"" + sequence.name() + "\" (" + greatest() + ")");
            }
            return value + sequence.increment();
        }
    }

    private @Nullable Owned numbered;

    public Sequences(CallSite site) {
        super(site);
    }

    @Scalar(value = Sequence.NEXT_VALUE + " -> int8", volatility = VOLATILE)
    public long nextOfColumn(long table, long column) {
        if (numbered == null || numbered.key.table() != table || numbered.key.column() != column) {
            numbered = Owned.by(context().catalog().get(table), (int) column);
        }
        return take(numbered);
    }

    @Scalar(value = "nextval(text) -> int8", volatility = VOLATILE, doc = "Takes the next value of a sequence.")
    public long next(Bytes name) {
        context().session().checkWritable("nextval()");
        return take(permitted(lookUp(name), Privilege.INSERT));
    }

    /** PostgreSQL finds a default's sequence when the default is made, so whoever inserts needs no USAGE on its schema. */
    @Scalar(value = Sequence.NEXT_IN_DEFAULT + " -> int8", volatility = VOLATILE)
    public long nextInDefault(Bytes name) {
        context().session().checkWritable("nextval()");
        return take(permitted(find(name, schema -> {}), Privilege.INSERT));
    }

    @Scalar(
            value = "currval(text) -> int8",
            volatility = VOLATILE,
            doc = "The value that this session last took from a sequence.")
    public long current(Bytes name) {
        Owned owned = permitted(lookUp(name), Privilege.SELECT, Privilege.INSERT);
        return context()
                .session()
                .drawnValues()
                .of(owned.key)
                .orElseThrow(() -> undefined("currval of sequence \"" + owned.sequence.name() + "\""));
    }

    @Scalar(
            value = "lastval() -> int8",
            volatility = VOLATILE,
            doc = "The value that this session last took from any sequence.")
    public long last() {
        return context().session().drawnValues().last().orElseThrow(() -> undefined("lastval"));
    }

    @Scalar(
            value = {"setval(text, int8) -> int8", "setval(text, int8, bool) -> int8"},
            volatility = VOLATILE,
            doc = "Makes a sequence go on after a value or, if the third argument is false, with it.")
    public long set(Bytes name, long value, Cell[] taken) {
        SessionState session = context().session();
        session.checkWritable("setval()");
        Owned owned = permitted(lookUp(name), Privilege.UPDATE);
        if (value < 1 || value > owned.greatest()) {
            throw new SqlException(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                    "setval: value " + value + " is out of bounds for sequence \"" + owned.sequence.name() + "\" (1.."
                            + owned.greatest() + ")");
        }
        boolean isTaken = taken.length == 0 || taken[0].getBoolean();
        counters().set(owned.key, isTaken ? owned.after(value) : value);
        if (isTaken) {
            session.drawnValues().note(owned.key, value);
        }
        // Only an epoch makes it durable.
        session.services().loop().commit(Commit.of(UnaryOperator.identity()), session);
        return value;
    }

    @Scalar(
            value = "pg_get_serial_sequence(text, text) -> text",
            volatility = STABLE,
            doc = "The name of a column's sequence, if it has one.")
    public void nameOf(Cell tableName, Bytes columnName, Cell out) {
        Optional<CatalogEntry> table = object(TypeKind.REGCLASS, tableName, 0)
                .flatMap(found -> context().catalog().find(found.oid()));
        giveText(
                table.flatMap(found -> {
                    int column = found.layout()
                            .indexOf(columnName.toString())
                            .orElseThrow(() -> missingColumn(columnName.toString(), found.name()));
                    return Optional.ofNullable(
                                    found.layout().columns().get(column).sequence())
                            .map(sequence ->
                                    Quoting.identifier(found.schema()) + "." + Quoting.identifier(sequence.name()));
                }),
                out);
    }

    /** A sequence has the privileges of its table. Any one of {@code enough} will do. */
    private Owned permitted(Owned owned, Privilege... enough) {
        for (Privilege privilege : enough) {
            if (context().authority().rights().has(privilege, Securable.relation(owned.key.table()))) {
                return owned;
            }
        }
        throw Authority.refusal("permission denied for sequence " + owned.sequence.name());
    }

    private long take(Owned owned) {
        long value = counters().take(owned.key, owned.sequence.start(), owned::after);
        context().session().drawnValues().note(owned.key, value);
        return value;
    }

    private Counters counters() {
        return context().session().services().loop().identifiers().counters();
    }

    private Owned lookUp(Bytes written) {
        return find(written, context().authority()::requireUsage);
    }

    /** {@code checkSchema} is given the schema that the name has, if any. The search path holds only usable ones. */
    private Owned find(Bytes written, Consumer<String> checkSchema) {
        List<String> parts = ObjectNames.parts(written.toString(), 3);
        String name = parts.get(parts.size() - 1);
        List<String> schemas = parts.size() > 1
                ? List.of(context().schemaNamed(parts.get(parts.size() - 2)))
                : context().effectivePath();
        if (parts.size() > 1) {
            checkSchema.accept(schemas.get(0));
        }
        for (String schema : schemas) {
            List<Owned> found = context().catalog().visible().stream()
                    .filter(table -> table.schema().equals(schema))
                    .flatMap(table -> table.layout().numbered().stream().map(column -> Owned.by(table, column)))
                    .filter(owned -> owned.sequence.name().equals(name))
                    .toList();
            if (found.size() > 1) {
                throw new SqlException(
                        SqlState.AMBIGUOUS_ALIAS, "several columns have a sequence named \"" + name + "\"");
            }
            if (!found.isEmpty()) {
                return found.get(0);
            }
        }
        throw new SqlException(SqlState.UNDEFINED_TABLE, "relation \"" + String.join(".", parts) + "\" does not exist");
    }

    private static SqlException undefined(String what) {
        return new SqlException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, what + " is not yet defined in this session");
    }
}
