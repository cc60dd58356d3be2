/**
 * The registry of functions, operators, casts and aggregates, and the vocabulary in which they are written.
 *
 * <p>A function is a public method that carries its SQL signature in an annotation: {@link Scalar}, {@link Cast},
 * {@link Aggregation}, {@link SetReturning} or {@link Windowing}. To add one, add such a method to a class that {@code
 * library.Library} lists. The binder asks the {@link FunctionRegistry} which function a call means; a plan records only
 * its id and types; the executor gets the code back by that id.
 *
 * <p>A signature reads {@code name(type, ...) -> type}. Types have their {@code pg_type} names, {@code text[]} is an
 * array, and a result may be {@code struct<key text, value jsonb>}. The pseudo-types are those of {@link Polymorphism}.
 * {@code variadic} before the last type lets it repeat. A name that starts with {@code $} cannot be called from SQL.
 *
 * <p>The id is the signature without its result, as in {@code +(int4,int4)}. Catalogs store ids, so one is never removed
 * or given another meaning.
 */
package io.frazil.functions;
