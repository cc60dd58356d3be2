/**
 * Moves rows between the workers of a view.
 *
 * <p>An {@link io.frazil.executor.exchange.Exchange} is a buffer, not a queue: senders fill it while one stage runs, and
 * receivers read it while a later one does, so neither takes a lock. Threads come from outside, as {@link
 * io.frazil.executor.exchange.Workers}.
 */
package io.frazil.executor.exchange;
