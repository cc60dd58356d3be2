/** Who may log in, judged by the newest roles in the catalog, and the tokens that stand in for a password over HTTP. */
package io.frazil.engine.login;
