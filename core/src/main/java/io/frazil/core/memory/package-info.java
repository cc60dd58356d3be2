/**
 * The one memory budget that state, batches, storage, transactions and queries share, and the count of references by
 * which what several threads hold is freed.
 */
package io.frazil.core.memory;
