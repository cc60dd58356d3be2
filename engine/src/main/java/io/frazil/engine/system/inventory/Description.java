package io.frazil.engine.system.inventory;

/**
 * A comment on an object.
 *
 * @param catalog the OID of the system table that lists the object
 * @param column the number of a column of the object, or 0
 */
public record Description(long catalog, long object, int column, String text) {}
