package io.frazil.engine.session;

import io.frazil.engine.catalog.CatalogState;
import java.time.ZoneId;
import java.util.List;

/** All that the plan of a statement depends on besides its text. The catalog is compared by identity. */
public record PlanContext(CatalogState catalog, List<String> searchPath, String user, ZoneId zone) {}
