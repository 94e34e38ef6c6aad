package dev.sortjobs.hadoop.spec;

import dev.sortjobs.api.BadRecords;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.RecordFormat;
import java.io.Serializable;
import java.util.List;

/**
 * How records and their keys are read from files.
 *
 * @param keys the group's keys, then the others; at least one
 */
public record RecordInput(RecordFormat format, List<Key> keys, BadRecords badRecords)
    implements Serializable {}
