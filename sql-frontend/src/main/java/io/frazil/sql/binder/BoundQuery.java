package io.frazil.sql.binder;

import io.frazil.core.type.ColumnOrigin;
import io.frazil.core.type.Field;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** A query as algebra, with one field and one origin for each column of {@code root}. */
public record BoundQuery(RelNode root, List<Field> fields, List<ColumnOrigin> origins) {}
