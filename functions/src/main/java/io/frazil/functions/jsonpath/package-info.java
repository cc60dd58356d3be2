/**
 * The SQL/JSON path language and the functions that run it. There is no {@code jsonpath} type: a path is given as text,
 * and parsed once for each call site. The item methods {@code datetime} and {@code keyvalue} are refused.
 */
package io.frazil.functions.jsonpath;
