/**
 * Operator state: hot entries in byte arenas and primitive arrays, over cold entries in a {@link
 * io.frazil.core.state.ColdState}.
 *
 * <p>{@link io.frazil.executor.state.MapState} maps keys to dense entry numbers. {@link
 * io.frazil.executor.state.OrderedState} keeps sorted, counted entries in partitions; with rows as the entries' keys it
 * is the multimap. Each knows what it holds completely, and reads cold entries only for the rest.
 *
 * <p>A cold key is the key group of the map key or partition, in one byte, and then the whole key. Cold entries are
 * written only when the host freezes a state, or when the memory budget makes it evict. Eviction drops all hot
 * entries of one state; those still in use come back at the price of one read each, and a filter of the
 * evicted keys spares new ones that read. A state that would fit
 * in memory, as after a restart, gradually loads all its entries and then stops reading.
 */
package io.frazil.executor.state;
