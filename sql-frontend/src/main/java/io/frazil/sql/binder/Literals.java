package io.frazil.sql.binder;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.IntervalParser;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.DateUnit;
import io.frazil.core.value.Datum;
import io.frazil.sql.syntax.Term;
import io.frazil.sql.syntax.TypeName;
import java.math.BigInteger;
import java.time.ZoneOffset;

/** The values of constants as written. */
public final class Literals {
    private static final int MAX_INTEGER_LENGTH = 40;

    private Literals() {}

    /** A string has type UNKNOWN. */
    public static Datum value(Term.Literal literal) {
        return switch (literal.kind()) {
            case NULL -> Datum.ofNull(SqlType.UNKNOWN);
            case BOOLEAN -> Datum.ofBoolean(literal.text().equals("true"));
            case STRING -> Datum.ofBytes(SqlType.UNKNOWN, Bytes.ofUtf8(literal.text()));
            case DECIMAL -> numeric(literal);
            case INTEGER -> literal.text().length() > MAX_INTEGER_LENGTH ? numeric(literal) : integer(literal);
        };
    }

    /** The narrowest of integer, bigint and numeric that holds the number. */
    private static Datum integer(Term.Literal literal) {
        BigInteger value = new BigInteger(literal.text());
        if (value.bitLength() >= Long.SIZE) {
            return numeric(literal);
        }
        return Datum.ofWord(value.bitLength() < Integer.SIZE ? SqlType.INT4 : SqlType.INT8, value.longValue());
    }

    private static Datum numeric(Term.Literal literal) {
        return Errors.pointingAt(
                literal.position(), () -> TextForm.parse(SqlType.NUMERIC, literal.text(), ZoneOffset.UTC));
    }

    /** A string under an interval qualifier, which gives bare numbers their units and drops lesser fields. */
    static Datum interval(Term.Literal literal, TypeName.QualifiedInterval qualifier) {
        DateUnit first = DateUnit.valueOf(qualifier.first().name());
        DateUnit last = DateUnit.valueOf(qualifier.last().name());
        Bytes bytes = new Bytes();
        Errors.pointingAt(literal.position(), () -> IntervalParser.parse(literal.text(), first, last))
                .write(bytes);
        return Datum.ofBytes(SqlType.INTERVAL, bytes);
    }
}
