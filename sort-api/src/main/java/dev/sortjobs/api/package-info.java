/** Keys, record formats and the strategies that a sort takes. Nothing here needs Hadoop. */
@NullMarked
package dev.sortjobs.api;

import org.jspecify.annotations.NullMarked;
