/**
 * JSON records, read by Jackson's tokenizer without an object for each record.
 *
 * <p>Making a parser costs as much as reading a small record, so one parser is pointed at record after record, and is
 * replaced only after a malformed one. Names are expected in the order in which they last came, which Jackson checks by
 * comparing bytes. A scalar goes from the record's own bytes to its type's text form, so it means what it means in SQL.
 * Values that nobody wants are checked as strictly as the others, but not converted.
 */
package io.frazil.kafka.format.json;
