/** How much faster the server is with a second core. */
package io.frazil.benchmarks.scaling;
