package io.frazil.engine.access;

import io.frazil.core.option.Secret;

/** What CREATE SECRET makes. Connectors refer to it by {@code id}, which no other secret ever has. */
public record NamedSecret(long id, String name, Secret value) {}
