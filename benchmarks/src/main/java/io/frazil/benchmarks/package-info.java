/** Benchmarks. {@code benchmarks/run NAME} runs the one in the package of that name. */
package io.frazil.benchmarks;
