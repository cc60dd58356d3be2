/**
 * Functions, operators and casts of dates, times and intervals.
 *
 * <p>The calendar is worked on local timestamps. A function of {@code timestamptz} converts to the zone of its call
 * site and back, and only where the calendar matters: adding hours to an instant is plain addition.
 */
package io.frazil.functions.time;
