package io.frazil.core.option;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value that is never shown: written in its statement, or made by CREATE SECRET and liable to change. Thread-safe.
 * The names of its fields are a file format.
 */
public final class Secret {
    private final @Nullable String inline;
    private final long id;
    private final transient @Nullable Vault vault;

    private Secret(@Nullable String inline, long id, @Nullable Vault vault) {
        this.inline = inline;
        this.id = id;
        this.vault = vault;
    }

    public static Secret inline(String value) {
        return new Secret(value, 0, null);
    }

    /** The secret that a vault has under {@code id}. */
    public static Secret named(long id, Vault vault) {
        return new Secret(null, id, vault);
    }

    /** A secret that has been read from a file. */
    public static Secret stored(@Nullable String inline, long id, Vault vault) {
        if (inline == null) {
            return named(id, vault);
        }
        vault.remember(inline);
        return inline(inline);
    }

    /** The value as of now. */
    public String reveal() {
        return inline != null ? inline : requireNonNull(vault).value(id);
    }

    /** How often the value has changed. */
    public long revision() {
        return vault == null ? 0 : vault.revision(id);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Secret secret && id == secret.id && Objects.equals(inline, secret.inline);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }

    @Override
    public String toString() {
        return Concealment.MASK;
    }
}
