/** Keys for your own Mappers and Reducers. */
@NullMarked
package dev.sortjobs.hadoop.keys;

import org.jspecify.annotations.NullMarked;
