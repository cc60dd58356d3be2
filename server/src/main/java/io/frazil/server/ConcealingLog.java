package io.frazil.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.option.Vault;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** The standard error stream, with secrets masked in whatever a logger or a stack trace prints to it. */
final class ConcealingLog extends PrintStream {
    private final Vault vault;

    ConcealingLog(PrintStream target, Vault vault) {
        super(target, true, UTF_8);
        this.vault = vault;
    }

    /** In a subclass, {@code println} comes here too. */
    @Override
    public void print(@Nullable String text) {
        super.print(vault.concealment().apply(String.valueOf(text)));
    }

    @Override
    public void print(@Nullable Object value) {
        print(String.valueOf(value));
    }
}
