/** Point reads by many clients, of a view that a stream is changing. */
package io.frazil.benchmarks.serving;
