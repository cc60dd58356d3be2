package io.frazil.engine.access;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The secrets at one moment. */
public record Access(List<NamedSecret> secrets) {
    public static final Access INITIAL = new Access(List.of());

    public Optional<NamedSecret> findSecret(String name) {
        return secrets.stream().filter(secret -> secret.name().equals(name)).findFirst();
    }

    public NamedSecret secret(String name) {
        return findSecret(name)
                .orElseThrow(
                        () -> new SqlException(SqlState.UNDEFINED_OBJECT, "secret \"" + name + "\" does not exist"));
    }

    public Access with(NamedSecret secret) {
        return new Access(Stream.concat(withoutSecret(secret.name()).secrets.stream(), Stream.of(secret))
                .toList());
    }

    public Access withoutSecret(String name) {
        return new Access(
                secrets.stream().filter(secret -> !secret.name().equals(name)).toList());
    }
}
