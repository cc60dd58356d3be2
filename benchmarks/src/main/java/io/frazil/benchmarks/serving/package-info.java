/** Point reads by many clients, of a view that a stream is changing. */
@NullMarked
package io.frazil.benchmarks.serving;

import org.jspecify.annotations.NullMarked;
