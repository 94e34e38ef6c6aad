/** Internal: verifies output, looks up keys in it, and explains a sort. */
@NullMarked
package dev.sortjobs.hadoop.verify;

import org.jspecify.annotations.NullMarked;
