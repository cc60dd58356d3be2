/**
 * How sources and sinks reach an outside Kafka: its addresses, the options for SASL and TLS, and its errors in users'
 * terms. Start at {@link io.frazil.kafka.client.Brokers}.
 *
 * <p>Options are never passed on by name. Each known one is turned into a setting of Kafka's client, so users cannot
 * name a class to load, and a name or password is handed over by a callback rather than written into JAAS text.
 */
package io.frazil.kafka.client;
