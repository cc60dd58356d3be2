/**
 * The demo: a pipeline over generated orders, which reach the server as any producer's records do.
 *
 * <p>The first orders are dated back, so that the charts have a past at once. A demo on a folder that has been used before
 * goes on from the last order in it. Only the Iceberg table grows for good, so the orders end at a fixed number.
 */
package io.frazil.server.demo;
