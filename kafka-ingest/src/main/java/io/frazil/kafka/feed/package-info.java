/**
 * Gives each source its feed: straight from the log for Frazil's own topic, or through a local copy for an outside one.
 *
 * <p>Epochs and recovery read only the local disk. So a {@code Recall} first brings back records that only an archive
 * has, and a {@code SchemaFeed} holds records back until their schemas have come from the registry.
 */
package io.frazil.kafka.feed;
