package io.frazil.functions;

import io.frazil.core.type.SqlType;

/** One call in a cast: the function with this id takes the value so far, and gives one of {@code type}. */
public record CastStep(String function, SqlType type) {}
