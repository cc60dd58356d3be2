/** How soon a server answers, after a first start and after a crash. */
@NullMarked
package io.frazil.benchmarks.recovery;

import org.jspecify.annotations.NullMarked;
