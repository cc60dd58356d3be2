/** The demo: a pipeline over generated orders, which reach the server as any producer's records do. */
package io.frazil.server.demo;
