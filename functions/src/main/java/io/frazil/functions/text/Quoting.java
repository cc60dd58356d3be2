package io.frazil.functions.text;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.Quotes;
import io.frazil.functions.Scalar;
import java.util.Set;
import java.util.regex.Pattern;

/** Text as it must be written in SQL to be an identifier or a string. */
public final class Quoting {
    private static final Pattern PLAIN_IDENTIFIER = Pattern.compile("[a-z_][a-z0-9_]*");

    /** The words that PostgreSQL reserves in at least one place. */
    private static final Set<String> KEYWORDS = Set.of("""
            all analyse analyze and any array as asc asymmetric authorization between bigint binary bit boolean
            both case cast char character check coalesce collate collation column concurrently constraint create
            cross current_catalog current_date current_role current_schema current_time current_timestamp
            current_user dec decimal default deferrable desc distinct do else end except exists extract false fetch
            float for foreign freeze from full grant greatest group grouping having ilike in initially inner inout
            int integer intersect interval into is isnull join lateral leading least left like limit localtime
            localtimestamp national natural nchar none normalize not notnull null nullif numeric offset on only or
            order out outer overlaps overlay placing position precision primary real references returning right row
            select session_user setof similar smallint some substring symmetric table tablesample then time
            timestamp to trailing treat trim true union unique user using values varchar variadic verbose when
            where window with xmlattributes xmlconcat xmlelement xmlexists xmlforest xmlnamespaces xmlparse xmlpi
            xmlroot xmlserialize xmltable
            """.split("\\s+"));

    private Quoting() {}

    @Scalar(
            value = "quote_ident(text) -> text",
            total = true,
            doc = "As an identifier of SQL, in quotes if it needs them.")
    public static void quoteIdentifier(Bytes name, Bytes out) {
        out.appendUtf8(identifier(name.toString()));
    }

    /** A name as SQL must spell it. */
    public static String identifier(String text) {
        boolean plain = PLAIN_IDENTIFIER.matcher(text).matches() && !KEYWORDS.contains(text);
        return plain ? text : Quotes.identifier(text);
    }

    static void quoteLiteral(Bytes value, Bytes out) {
        String text = value.toString();
        out.appendUtf8(
                (text.contains("\\") ? "E'" : "'") + text.replace("\\", "\\\\").replace("'", "''") + "'");
    }
}
