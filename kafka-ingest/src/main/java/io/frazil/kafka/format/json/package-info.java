/**
 * JSON records, read in place without an object for each record.
 *
 * <p>Decoding is half of what a simple view costs, so it has two steps, each a tight loop. The {@link
 * io.frazil.kafka.format.json.MemberFinder} checks a record and notes a {@link io.frazil.kafka.format.json.Span} for each
 * wanted member. It expects names in the order and spelling in which they last came, and recognizes them by comparing
 * words. Then a {@link io.frazil.kafka.format.json.SpanReader} for each field converts the spans: of one record, or of a
 * whole run into a column.
 *
 * <p>Plain integers and strings are converted on the spot. Any other value goes to its type's {@link
 * io.frazil.kafka.format.json.ValueReader}, and from the record's own bytes to the type's text form, so it means what it
 * means in SQL. Values that nobody wants are checked as strictly as the others, but not converted.
 */
package io.frazil.kafka.format.json;
