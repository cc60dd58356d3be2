/** The program: its command line, and an engine behind its three ports. */
package io.frazil.server;
