package io.frazil.engine.statement;

import io.frazil.core.type.SqlType;
import io.frazil.engine.session.Execution;
import java.util.List;

/** What a statement is prepared with, besides its tree. */
record Preparation(String text, List<SqlType> declaredTypes, Execution execution) {}
