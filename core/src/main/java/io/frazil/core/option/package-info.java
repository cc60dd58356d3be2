/** The {@code WITH (key = value)} options of streaming statements. */
package io.frazil.core.option;
