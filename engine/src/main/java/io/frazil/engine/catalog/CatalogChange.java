package io.frazil.engine.catalog;

import io.frazil.engine.access.Access;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The difference between two states of the catalog, as journals and checkpoints store it.
 *
 * @param schemas all schemas afterwards
 * @param hidden all hidden entries afterwards
 * @param comments those that changed
 * @param access all of it afterwards, or null if it did not change
 */
public record CatalogChange(
        Set<String> schemas,
        List<CatalogEntry> put,
        Set<Long> removed,
        Set<Long> hidden,
        List<Comments.Comment> comments,
        Access.@Nullable Stored access) {}
