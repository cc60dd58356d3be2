/** Set-returning functions. The operator keeps no state: a retracted row is expanded again, with its negative weight. */
package io.frazil.executor.expand;
