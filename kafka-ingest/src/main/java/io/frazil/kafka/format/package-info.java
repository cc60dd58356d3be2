/** How the value of a record becomes fields. Each {@link io.frazil.kafka.format.Format} has a package under this one. */
package io.frazil.kafka.format;
