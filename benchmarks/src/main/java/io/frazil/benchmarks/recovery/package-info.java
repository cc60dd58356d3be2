/** How soon a server answers, after a first start and after a crash. */
package io.frazil.benchmarks.recovery;
