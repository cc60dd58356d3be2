package io.frazil.engine.session;

import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All of a session that the plan of a statement depends on. */
public record PlanSettings(
        List<String> searchPath, @Nullable String temporarySchema, String user, ZoneId zone) {}
