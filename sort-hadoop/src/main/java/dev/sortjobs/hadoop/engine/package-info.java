/** Internal: sorts, stores and merges runs of encoded records. Free of Hadoop. */
@NullMarked
package dev.sortjobs.hadoop.engine;

import org.jspecify.annotations.NullMarked;
