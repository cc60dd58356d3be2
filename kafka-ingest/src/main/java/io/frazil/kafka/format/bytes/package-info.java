/** Records that are not decoded at all. */
package io.frazil.kafka.format.bytes;
