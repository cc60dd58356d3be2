/**
 * Avro records behind a registry's framing, read straight into columns.
 *
 * <p>Avro's library parses schemas. Each writer's schema becomes a tree of {@link io.frazil.kafka.format.avro.Shape}s,
 * from which readers are put together for the declared types. A field that nobody wants is walked, and so checked as
 * strictly as the others, but not converted. The schemas that the source was created with only supply defaults and
 * aliases.
 */
package io.frazil.kafka.format.avro;
