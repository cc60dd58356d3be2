/**
 * Single values, and what the words and bytes of each type mean.
 *
 * <p>Types held in bytes have a reusable, mutable reader or holder here, so that a loop over rows makes no objects.
 * Every method that writes to a {@code Bytes} appends to it. The layouts are stored in tables and checkpoints, and each
 * value has exactly one: equal bytes mean identical values.
 */
package io.frazil.core.value;
