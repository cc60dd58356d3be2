package io.frazil.engine.session;

import java.time.ZoneId;
import java.util.List;

/** All of a session that the plan of a statement depends on. */
public record PlanSettings(List<String> searchPath, String user, ZoneId zone) {}
