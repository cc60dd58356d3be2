/**
 * Sinks that write a query's changes to a Kafka topic, each exactly once. Start at {@link
 * io.frazil.kafka.sink.TopicSinks}.
 *
 * <p>The epoch loop only encodes messages and appends them to a spool. A thread per sink sends those of published
 * epochs, a <em>round</em> at a time. Replay may give an epoch's messages in another order, so before a round the spool
 * is fsynced and <em>sealed</em> in a ledger: recovery keeps the sealed epochs as they are, and passes over their replay.
 * A message therefore has the same number for ever, and the ledger names the one round whose fate a crash leaves open.
 *
 * <p>That round is settled by its destination. An outside broker gets each round in a transaction, which also stores
 * the count of messages sent. Frazil's own topic gets it as one batch per partition from an idempotent producer whose
 * identity is in the ledger, and so knows a repeat.
 */
package io.frazil.kafka.sink;
