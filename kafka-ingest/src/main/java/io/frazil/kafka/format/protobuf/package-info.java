/**
 * Protobuf messages behind a registry's framing, read straight into columns.
 *
 * <p>Wire's parser reads the text of schemas. A record is first checked against its writer's schema as a whole, so that
 * being malformed does not depend on the fields that are wanted. Fields can come in any order and more than once, so an
 * {@link io.frazil.kafka.format.protobuf.Occurrences} then notes where each is, and only the wanted ones are read.
 */
package io.frazil.kafka.format.protobuf;
