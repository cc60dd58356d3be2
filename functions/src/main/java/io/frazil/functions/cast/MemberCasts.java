package io.frazil.functions.cast;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.CastContext;
import io.frazil.functions.Scalar;
import io.frazil.functions.Volatility;
import java.util.List;

/** Casts an array element by element, or a struct field by field. */
public final class MemberCasts {
    private final List<SqlType> sources;
    private final List<SqlType> targets;
    private final boolean array;
    private final CellCast[] casts;
    private final ByteReader in = new ByteReader();
    private final Cell member = new Cell();

    public MemberCasts(CallSite site) {
        sources = Field.types(site.argumentType(0).fields());
        targets = Field.types(site.resultType().fields());
        array = site.resultType().kind() == TypeKind.ARRAY;
        CastContext context = site.name().equals("$assign_members") ? CastContext.ASSIGNMENT : CastContext.EXPLICIT;
        casts = new CellCast[targets.size()];
        for (int i = 0; i < casts.length; i++) {
            casts[i] = new CellCast(site, sources.get(i), targets.get(i), context);
        }
    }

    @Scalar(
            value = {"$assign_members(any) -> any", "$cast_members(any) -> any"},
            volatility = Volatility.ZONE_DEPENDENT)
    public void cast(Bytes value, Bytes out) {
        in.reset(value);
        if (array) {
            while (in.hasRemaining()) {
                castNext(0, out);
            }
        } else {
            for (int field = 0; field < casts.length; field++) {
                castNext(field, out);
            }
        }
    }

    @Scalar(value = "$look_up_members(any) -> any", volatility = Volatility.STABLE)
    public void lookUp(Bytes value, Bytes out) {
        cast(value, out);
    }

    private void castNext(int field, Bytes out) {
        RowForm.read(in, sources.get(field).isWord(), member);
        RowForm.write(casts[field].apply(member), targets.get(field).isWord(), out);
    }
}
