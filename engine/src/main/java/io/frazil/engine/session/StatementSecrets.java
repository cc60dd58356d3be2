package io.frazil.engine.session;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.WouldBlock;
import io.frazil.core.option.Concealment;
import io.frazil.core.option.Options;
import io.frazil.core.option.Secret;
import io.frazil.core.option.Vault;
import io.frazil.engine.access.Access;
import io.frazil.engine.access.NamedSecret;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.sql.syntax.Option;
import java.util.List;
import java.util.Set;

/** Finds the secrets that one statement names, and keeps them out of its errors. */
final class StatementSecrets {
    /** The classes of errors that may pass on the words of a library or of another server. */
    private static final Set<String> FROM_OUTSIDE = Set.of("08", "28", "38", "55", "58", "HV", "XX");

    private final Execution execution;
    private final Vault vault;
    private Concealment own = Concealment.NONE;

    StatementSecrets(Execution execution) {
        this.execution = execution;
        vault = execution.services().json().vault();
    }

    Options collect(List<Option> written) {
        Options options = Option.collect(written, this::named);
        for (Secret secret : options.secrets()) {
            own = own.with(secret.reveal());
            vault.remember(secret.reveal());
        }
        return options;
    }

    private Secret named(String name) {
        NamedSecret secret = execution.catalog().access().secret(name);
        execution.authority().requireUsage(secret);
        execution.edit(catalog -> checkStillThere(secret, catalog));
        return Secret.named(secret.id(), vault);
    }

    private static CatalogState checkStillThere(NamedSecret secret, CatalogState catalog) {
        Access access = catalog.access();
        if (access.secret(secret.name()).id() != secret.id()) {
            throw CatalogState.droppedConcurrently();
        }
        return catalog;
    }

    /** The failure of the statement with this text, as its client may see it. */
    RuntimeException discreet(RuntimeException failure, String text) {
        if (failure instanceof WouldBlock) {
            return failure;
        }
        SqlException error = SqlException.from(failure);
        if (FROM_OUTSIDE.contains(error.state().code().substring(0, 2))) {
            error = error.reworded(vault.concealment()::apply);
        } else if (!own.equals(Concealment.NONE)) {
            error = error.reworded(own::apply);
        }
        // Given a position, a client prints that line of the statement.
        error = text.contains(Concealment.MASK) ? error.withoutPosition() : error;
        return failure instanceof SqlException || !error.getMessage().endsWith(failure.toString()) ? error : failure;
    }
}
