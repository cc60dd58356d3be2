/**
 * JSON records, read in place without an object for each record.
 *
 * <p>Decoding is most of what a simple view costs, and a general tokenizer takes twice as long as the {@link
 * io.frazil.kafka.format.json.JsonScanner}, which is steered by the declared types. Names are expected in the order in
 * which they last came, and checked by comparing words. A scalar goes from the record's own bytes to its type's text
 * form, so it means what it means in SQL. Values that nobody wants are checked as strictly as the others, but not
 * converted.
 */
package io.frazil.kafka.format.json;
