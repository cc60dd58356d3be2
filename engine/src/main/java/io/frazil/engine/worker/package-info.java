/**
 * The threads that decode sources and run views.
 *
 * <p>Work is offered, never handed over: the thread that needs it done runs whatever no other has begun. So a busy pool
 * costs only parallelism, a backfill cannot hold up an epoch, and no thread spins or waits for a queue.
 */
package io.frazil.engine.worker;
