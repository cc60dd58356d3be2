/**
 * The SQL functions that read the catalog or the session.
 *
 * <p>They are declared like those of module {@code functions}, in classes that {@code EngineFunctions} lists. Their
 * volatility is STABLE or VOLATILE, so they are never folded into a plan and views refuse them. They find what they read
 * in the running query's {@link io.frazil.engine.session.QueryContext}. As in PostgreSQL, one that is given an OID of
 * nothing gives null, and one that is given a name of nothing fails.
 */
package io.frazil.engine.function;
