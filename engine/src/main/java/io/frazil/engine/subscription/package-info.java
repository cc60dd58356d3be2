/**
 * What SUBSCRIBE gives: a relation's rows at one moment, and then the changes of each later epoch.
 *
 * <p>A subscriber's own thread pulls the changes from the relation's {@link io.frazil.engine.pipeline.ChangeLog}. There
 * is no queue for it, so being slow costs only the subscriber, and resuming is the same as reading on.
 */
package io.frazil.engine.subscription;
