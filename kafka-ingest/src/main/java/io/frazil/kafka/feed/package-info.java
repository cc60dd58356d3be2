/** Gives each source its feed: straight from the log for Frazil's own topic, or through a local copy for an outside one. */
package io.frazil.kafka.feed;
