/**
 * Logging in, as all ports do it. A port asks {@link io.frazil.core.login.Logins} whether a name needs a password, runs
 * a {@link io.frazil.core.login.ScramExchange} or checks the password itself, and gets a
 * {@link io.frazil.core.login.User} to hand to the engine. Only {@link io.frazil.core.login.Verifier}s are ever stored.
 */
package io.frazil.core.login;
