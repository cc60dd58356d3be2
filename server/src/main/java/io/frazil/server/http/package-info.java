/**
 * The HTTP port: routes behind one guard.
 *
 * <p>Each request is first checked for having come from another site's page, then logged in unless its
 * {@link io.frazil.server.http.Route} is for anyone, and then answered on a thread of its own, which may block and
 * stream. To add a route, implement that interface and name its path where {@code Server} starts the
 * {@link io.frazil.server.http.HttpPort}.
 */
package io.frazil.server.http;
