package io.frazil.sql.syntax;

import org.jspecify.annotations.Nullable;

/** An entry of a select or RETURNING list. */
public record SelectItem(Term value, @Nullable String alias) {}
