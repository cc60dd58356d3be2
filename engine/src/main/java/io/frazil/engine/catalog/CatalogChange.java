package io.frazil.engine.catalog;

import java.util.List;
import java.util.Set;

/**
 * The difference between two states of the catalog, as journals and checkpoints store it.
 *
 * @param schemas all schemas afterwards
 * @param hidden all hidden entries afterwards
 * @param comments those that changed
 */
public record CatalogChange(
        Set<String> schemas,
        List<CatalogEntry> put,
        Set<Long> removed,
        Set<Long> hidden,
        List<Comments.Comment> comments) {}
