/**
 * Consumer groups, by Kafka's own group coordinator, which speaks both the classic protocol and KIP-848's. It runs as
 * one shard. Frazil gives it a log to write to, and an image of the topics.
 *
 * <p>The coordinator's state is a set of keyed records, in which a later one replaces an earlier one. They are fsynced
 * before any client is answered, and members are among them, so a group carries on over a crash. The coordinator's
 * classes and threads cost about a second, so nothing here is loaded before a client first asks about a group.
 */
package io.frazil.kafka.group;
