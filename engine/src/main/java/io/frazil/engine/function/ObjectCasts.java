package io.frazil.engine.function;

import static io.frazil.functions.CastContext.EXPLICIT;
import static io.frazil.functions.CastContext.IMPLICIT;
import static io.frazil.functions.Volatility.STABLE;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.value.Cell;
import io.frazil.core.value.NamedOid;
import io.frazil.engine.system.inventory.NamedObject;
import io.frazil.functions.CallSite;
import io.frazil.functions.Cast;
import io.frazil.functions.Scalar;
import java.util.regex.Pattern;

/** The ways to a value of {@code regclass} or one of its kin. */
public final class ObjectCasts extends QueryFunction {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,10}");

    public ObjectCasts(CallSite site) {
        super(site);
    }

    @Cast(
            value = {
                "oid -> regclass", "oid -> regtype", "oid -> regproc", "oid -> regprocedure", "oid -> regnamespace",
                        "oid -> regrole",
                "int4 -> regclass", "int4 -> regtype", "int4 -> regproc", "int4 -> regprocedure",
                        "int4 -> regnamespace", "int4 -> regrole",
                "int8 -> regclass", "int8 -> regtype", "int8 -> regproc", "int8 -> regprocedure",
                        "int8 -> regnamespace", "int8 -> regrole"
            },
            context = IMPLICIT,
            total = true,
            volatility = STABLE)
    public void fromOid(long oid, Bytes out) {
        names().find(oid).ifPresentOrElse(found -> write(found, out), () -> NamedOid.writeUnnamed(oid, out));
    }

    @Cast(
            value = {"text -> regclass", "varchar -> regclass", "name -> regclass"},
            context = IMPLICIT,
            volatility = STABLE)
    public void fromRelationName(Bytes name, Bytes out) {
        fromName(name, out);
    }

    @Cast(
            value = {
                "text -> regtype", "text -> regproc", "text -> regprocedure", "text -> regnamespace", "text -> regrole",
                "varchar -> regtype", "varchar -> regproc", "varchar -> regprocedure", "varchar -> regnamespace",
                        "varchar -> regrole",
                "name -> regtype", "name -> regproc", "name -> regprocedure", "name -> regnamespace", "name -> regrole"
            },
            context = EXPLICIT,
            volatility = STABLE)
    public void fromName(Bytes name, Bytes out) {
        String text = name.toString();
        if (text.equals("-")) {
            fromOid(0, out);
        } else if (NUMBER.matcher(text).matches()) {
            fromOid(Long.parseLong(text), out);
        } else {
            write(names().parse(text), out);
        }
    }

    @Scalar(
            value = {
                "to_regclass(text) -> regclass", "to_regtype(text) -> regtype", "to_regproc(text) -> regproc",
                "to_regprocedure(text) -> regprocedure", "to_regnamespace(text) -> regnamespace",
                        "to_regrole(text) -> regrole"
            },
            total = true,
            volatility = STABLE,
            doc = "The object of that name, or null if there is none.")
    public void fromNameOrNull(Bytes name, Cell out) {
        ObjectNames names = names();
        try {
            write(names.parse(name.toString()), out.startBytes());
        } catch (SqlException none) {
            out.setNull();
        }
    }

    private ObjectNames names() {
        return new ObjectNames(inventory(), site.resultType().kind());
    }

    private static void write(NamedObject object, Bytes out) {
        NamedOid.write(object.oid(), object.name(), out);
    }
}
