/**
 * Tables, views and cold operator state, in one RocksDB, and checkpoints of them.
 *
 * <p>Each relation or state has a <em>space</em>: the keys under an eight-byte prefix made of its owner and a number.
 * Changes wait in memory as immutable sorted runs, which readers merge over what RocksDB holds. They are
 * <em>frozen</em>, that is handed to the one background writer, only for a checkpoint or under memory pressure. The
 * writer works in order, so a checkpoint holds exactly what was frozen before it was asked for. RocksDB's own log is
 * off: after a crash the working database is thrown away and made again from the newest checkpoint.
 *
 * <p>Uncommitted writes never reach RocksDB. {@code TableWrites} keeps them as a log of added and removed rows, whose older
 * parts are sorted into a temporary file.
 */
package io.frazil.store;
