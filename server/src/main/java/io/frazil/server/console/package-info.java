/**
 * The web console: static files, and three endpoints that run SQL for them.
 *
 * <p>The pages are plain ES modules among this package's resources. All that they show comes from ordinary statements in
 * a session of the user who has logged in, so the console has no rights of its own. {@code SqlRoute} runs a script and
 * {@code WatchRoute} keeps relations current. Both answer with lines of JSON, in which every SQL value is text.
 *
 * <p>Each session has a thread that hands its events to an {@code EventStream}. The request's own thread only writes
 * them, and a blank line while there is none. So it notices a page that has gone even during a long statement, and then
 * ends the sessions. Nothing outlives its request.
 */
package io.frazil.server.console;
