/**
 * Tables that other engines write, as relations. Nothing of them is copied: each statement asks the catalog for the
 * table's current metadata, and reads its files.
 */
package io.frazil.iceberg.source;
