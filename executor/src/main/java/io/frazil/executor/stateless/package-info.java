/** The operators that remember nothing. They keep the order of rows, and hand a batch on uncopied where they can. */
package io.frazil.executor.stateless;
