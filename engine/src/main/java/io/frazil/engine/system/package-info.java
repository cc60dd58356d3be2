/** The relations of schema {@code frazil_catalog}. Each is computed from the reader's moment, and has a class of its own. */
package io.frazil.engine.system;
