package io.frazil.store;

import io.frazil.core.state.EntryCursor;

/** A cursor over changes, which may delete what an older layer holds. */
interface Layer extends EntryCursor {
    boolean isDeletion();
}
