/**
 * The system's own relations, which are computed from the reader's moment. Each of schema {@code frazil_catalog} has a
 * class here, and those of {@code pg_catalog} and {@code information_schema} are declared in package {@code postgres}.
 */
package io.frazil.engine.system;
