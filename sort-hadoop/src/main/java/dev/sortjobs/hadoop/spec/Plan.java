package dev.sortjobs.hadoop.spec;

import dev.sortjobs.api.Bound;
import dev.sortjobs.api.internal.Dialect;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What submission decided, for the tasks.
 *
 * @param bounds where ranges end; none if partitioning is not by range
 * @param top the header and grammar that the output takes over, if the input is records
 * @param headerWidth the number of columns that the header names, or 0
 * @param keyColumns for each key of a record its column counted from 0, or -1
 */
public record Plan(
    List<Bound> bounds,
    @Nullable Dialect dialect,
    byte[] top,
    int headerWidth,
    List<Integer> keyColumns)
    implements Serializable {}
