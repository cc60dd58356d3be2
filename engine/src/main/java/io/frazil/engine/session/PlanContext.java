package io.frazil.engine.session;

import io.frazil.engine.catalog.CatalogState;

/** All that the meaning of a statement can depend on besides its text. The catalog is compared by identity. */
public record PlanContext(CatalogState catalog, PlanSettings settings) {}
