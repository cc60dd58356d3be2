/**
 * What a source is, and how it is read. A {@link io.frazil.kafka.source.SourceDefinition} is a checked CREATE SOURCE. A
 * {@link io.frazil.kafka.source.Feed} says which offsets are durable, and a {@link io.frazil.kafka.source.SourceReader}
 * decodes a range of them. Reading a range again gives the same rows, which is all that replay needs.
 *
 * <p>A record is decoded once for all who read it. A malformed record is bad for all of them, and a bad value only for
 * those who use its column, so what one reader sees never depends on who else is reading.
 */
package io.frazil.kafka.source;
