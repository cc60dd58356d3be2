/** The one memory budget that state, batches, storage, transactions and queries share. */
package io.frazil.core.memory;
