/**
 * Schema registries that speak Confluent's HTTP API, and the schemas that a source has taken from one.
 *
 * <p>Only a registry's own word that it has no such schema is an answer. Anything else that goes wrong is an outage,
 * which says nothing about any record.
 */
package io.frazil.kafka.format.registry;
