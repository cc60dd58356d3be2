/**
 * {@code /metrics}, in Prometheus's format.
 *
 * <p>Nothing is recorded for it while events flow. Each scrape fills a new registry from the engine's own counters, and
 * from {@code frazil_catalog} as the user who asks. So a user sees the relations that the catalog shows them, and a
 * relation that is dropped leaves no meter behind. Micrometer is loaded by the first scrape.
 */
package io.frazil.server.metrics;
