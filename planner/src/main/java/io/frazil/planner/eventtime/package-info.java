/**
 * What watermarks, EMIT ON WINDOW CLOSE and {@code state_ttl} make of a view's plan.
 *
 * <p>This is the last pass, and works on the plan's records. Going up from the scans, it finds each column's {@code
 * Timing}: its watermark, and the columns that it differs from by a constant. Wherever that shows that some state can
 * never be needed again, the operator is wrapped so that the state is freed and changes that would need it are set aside.
 */
package io.frazil.planner.eventtime;
